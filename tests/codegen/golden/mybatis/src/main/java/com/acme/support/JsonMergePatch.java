package com.acme.support;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.deser.ContextualDeserializer;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.validation.BeanPropertyBindingResult;
import org.springframework.validation.BindingResult;
import org.springframework.validation.DataBinder;
import org.springframework.validation.Errors;
import org.springframework.validation.FieldError;
import org.springframework.validation.ObjectError;
import org.springframework.validation.Validator;

/**
 * The body of a PATCH, by RFC 7396: a request that also knows which keys were sent.
 */
@JsonDeserialize(using = JsonMergePatch.Reader.class)
public final class JsonMergePatch<T> {

    private final T values;
    private final Set<?> keys;

    /** The keys are those of the JSON. */
    public JsonMergePatch(T values, Set<?> keys) {
        this.values = values;
        this.keys = keys;
    }

    /** Has a patch validated like its request, except that a key may be missing. */
    public static void prepare(DataBinder binder) {
        binder.replaceValidators(new OfSentKeys(binder.getValidator()));
    }

    @JsonUnwrapped
    public T getValues() {
        return values;
    }

    /** The value that was sent, which may be null, or else the stored one. */
    public <V> V or(String property, Function<T, V> getter, V stored) {
        V value = getter.apply(values);
        return value != null || has(property) ? value : stored;
    }

    /** For a column that cannot be cleared. */
    public <V> V required(String property, Function<T, V> getter, V stored) {
        if (clears(property, getter)) {
            throw new InvalidValueException(property, "must not be null");
        }
        return or(property, getter, stored);
    }

    /** For a column that a request's null would keep, so that it must be cleared here. */
    public <V> V orClear(String property, Function<T, V> getter, Consumer<V> setter) {
        if (clears(property, getter)) {
            setter.accept(null);
        }
        return getter.apply(values);
    }

    /** Here, null empties the list. */
    public <V> List<V> list(String property, Function<T, List<V>> getter) {
        return clears(property, getter) ? Collections.emptyList() : getter.apply(values);
    }

    private boolean clears(String property, Function<T, ?> getter) {
        return getter.apply(values) == null && has(property);
    }

    private boolean has(String property) {
        return keys.contains(property);
    }

    private static final class OfSentKeys implements Validator {

        private final Validator usual;

        OfSentKeys(Validator usual) {
            this.usual = usual;
        }

        @Override
        public boolean supports(Class<?> type) {
            return type == JsonMergePatch.class;
        }

        @Override
        public void validate(Object target, Errors errors) {
            JsonMergePatch<?> patch = (JsonMergePatch<?>) target;
            BindingResult all = new BeanPropertyBindingResult(patch.values, errors.getObjectName());
            usual.validate(patch.values, all);
            for (ObjectError error : all.getAllErrors()) {
                FieldError field = error instanceof FieldError ? (FieldError) error : null;
                if (field == null
                        || field.getRejectedValue() != null
                        || patch.has(field.getField().split("[.\\[]")[0])) {
                    ((BindingResult) errors).addError(error);
                }
            }
        }
    }

    public static final class Reader extends JsonDeserializer<JsonMergePatch<?>> implements ContextualDeserializer {

        private JavaType request;

        @Override
        public JsonDeserializer<?> createContextual(DeserializationContext context, BeanProperty property) {
            Reader reader = new Reader();
            reader.request = context.getContextualType().containedTypeOrUnknown(0);
            return reader;
        }

        @Override
        public JsonMergePatch<?> deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            TokenBuffer body = new TokenBuffer(parser, context).forceUseOfBigDecimal(true);
            body.copyCurrentStructure(parser);
            Object values = context.readValue(body.asParserOnFirstToken(), request);
            Map<?, ?> sent = context.readValue(body.asParserOnFirstToken(), Map.class);
            return new JsonMergePatch<>(values, sent.keySet());
        }
    }
}
