package com.acme.support;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.deser.ContextualDeserializer;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;

/**
 * Marks a value of which JSON must lose nothing. A fraction for a whole number and a zone for a local time are
 * refused, where Jackson would drop them. A number that JavaScript would round is written as a string.
 */
@Retention(RetentionPolicy.RUNTIME)
@JacksonAnnotationsInside
@JsonSerialize(using = Lossless.Writer.class)
@JsonDeserialize(using = Lossless.Reader.class)
public @interface Lossless {

    /** For the elements of a list or an array. */
    @Retention(RetentionPolicy.RUNTIME)
    @JacksonAnnotationsInside
    @JsonDeserialize(contentUsing = Reader.class)
    @interface Each {
    }

    final class Writer extends JsonSerializer<Object> {

        @Override
        public void serialize(Object value, JsonGenerator generator, SerializerProvider context) throws IOException {
            boolean isWide = value instanceof Long || value instanceof BigInteger;
            boolean isRounded = isWide && Math.abs(((Number) value).doubleValue()) >= 0x1p53;
            context.defaultSerializeValue(isRounded ? value.toString() : value, generator);
        }
    }

    final class Reader extends JsonDeserializer<Object> implements ContextualDeserializer {

        private JavaType type;
        private JsonDeserializer<Object> usual;

        @Override
        public JsonDeserializer<?> createContextual(
                DeserializationContext context, BeanProperty property) throws JsonMappingException {
            Reader reader = new Reader();
            reader.type = context.getContextualType();
            reader.usual = context.findContextualValueDeserializer(reader.type, property);
            return reader;
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            return isCut(parser) ? context.reportInputMismatch(
                    type, "A part of it would be lost") : usual.deserialize(parser, context);
        }

        private boolean isCut(JsonParser parser) throws IOException {
            if (parser.hasToken(JsonToken.VALUE_NUMBER_FLOAT)) {
                return !type.hasRawClass(BigDecimal.class) && parser.getDecimalValue().stripTrailingZeros().scale() > 0;
            }
            String text = parser.hasToken(JsonToken.VALUE_STRING) ? parser.getText().trim() : "";
            boolean takesPart = type.hasRawClass(LocalDate.class) || type.hasRawClass(LocalTime.class);
            return takesPart ? text.contains("T") : type.hasRawClass(LocalDateTime.class) && text.endsWith("Z");
        }
    }
}
