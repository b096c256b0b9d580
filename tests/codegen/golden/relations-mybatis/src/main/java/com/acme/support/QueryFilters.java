package com.acme.support;

import java.beans.PropertyEditorSupport;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.springframework.beans.propertyeditors.CustomCollectionEditor;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.WebDataBinder;
import org.springframework.web.context.request.NativeWebRequest;

/**
 * Reads a filter from a query string without dropping or splitting a value.
 */
public final class QueryFilters {

    private QueryFilters() {
    }

    /**
     * A comma is part of its value, and a blank value counts as none.
     *
     * @param others the names of the parameters beside the filter's, or classes that have them as fields
     * @throws InvalidValueException if a parameter is not known, or takes one value and is repeated
     */
    public static void prepareStrictly(
            WebDataBinder binder, NativeWebRequest request, Class<?> filter, Object... others) {
        request.getParameterMap().forEach((parameter, values) -> {
            String name = parameter.replaceFirst("[.\\[].*", "");
            Field field = field(filter, name);
            if (field == null
                    && Arrays.stream(others).noneMatch(each -> each.equals(parameter) || field(each, name) != null)) {
                throw new InvalidValueException(parameter, "is not known");
            }
            Class<?> type = field != null && field.getDeclaringClass() == filter ? field.getType() : Set.class;
            if (values.length > 1 && !Collection.class.isAssignableFrom(type) && !type.isArray()) {
                throw new InvalidValueException(parameter, "can be given only once");
            }
        });
        binder.registerCustomEditor(List.class, withoutBlanks(List.class));
        binder.registerCustomEditor(Set.class, withoutBlanks(Set.class));
        binder.registerCustomEditor(String.class, new PropertyEditorSupport() {
            @Override
            public void setAsText(String text) {
                setValue(StringUtils.hasText(text) ? text : null);
            }
        });
    }

    private static Field field(Object owner, String name) {
        return owner instanceof Class ? ReflectionUtils.findField((Class<?>) owner, name) : null;
    }

    private static CustomCollectionEditor withoutBlanks(Class<?> type) {
        return new CustomCollectionEditor(type.asSubclass(Collection.class)) {
            @Override
            public void setValue(Object value) {
                Object[] values = value instanceof Object[] ? (Object[]) value : new Object[] {value};
                super.setValue(
                        Arrays.stream(values)
                                .filter(each -> each != null && StringUtils.hasText(each.toString()))
                                .toArray());
            }
        };
    }
}
