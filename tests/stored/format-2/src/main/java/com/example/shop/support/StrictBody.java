package com.example.shop.support;

import com.fasterxml.jackson.annotation.JsonAnySetter;
import java.beans.PropertyDescriptor;
import org.springframework.beans.BeanUtils;
import org.springframework.core.GenericTypeResolver;

/**
 * A request that refuses a key which it does not know, so that a misspelt one is not dropped unseen.
 *
 * @param <R> the response, whose keys a client may send back
 */
public interface StrictBody<R> {

    @JsonAnySetter
    default void refuseUnknown(String key, Object value) {
        Class<?> response = GenericTypeResolver.resolveTypeArgument(getClass(), StrictBody.class);
        for (PropertyDescriptor property : BeanUtils.getPropertyDescriptors(response)) {
            if (property.getPropertyType() != Class.class && key.equals(property.getName())) {
                return;
            }
        }
        throw new InvalidValueException(key, "is not known");
    }
}
