package com.acme.support;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Marks the text of a JSON column, which is JSON and not a string in requests and responses.
 */
@Retention(RetentionPolicy.RUNTIME)
@JacksonAnnotationsInside
@JsonSerialize(using = EmbeddedJson.Writer.class)
@JsonDeserialize(using = EmbeddedJson.Reader.class)
public @interface EmbeddedJson {

    final class Text {

        private static final ObjectMapper MAPPER = JsonMapper.builder()
                .enable(
                        DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
                        DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .build();

        private Text() {
        }

        /** Applies a merge patch, by RFC 7396. Either text may be null. */
        public static String merge(String stored, String patch) {
            return patch == null ? null : format(merged(stored == null ? null : parse(stored), parse(patch)));
        }

        private static Object merged(Object stored, Object patch) {
            if (!(patch instanceof Map)) {
                return patch;
            }
            Map<Object, Object> result = new LinkedHashMap<>();
            if (stored instanceof Map) {
                result.putAll((Map<?, ?>) stored);
            }
            ((Map<?, ?>) patch).forEach((key, value) -> result.compute(key, (same, old) -> merged(old, value)));
            return result;
        }

        /** Text that is no JSON, as SQLite can hold, counts as a string. */
        private static Object parse(String text) {
            try {
                return MAPPER.readValue(text, Object.class);
            } catch (JsonProcessingException malformed) {
                return text;
            }
        }

        private static String format(Object value) {
            try {
                return MAPPER.writeValueAsString(value);
            } catch (JsonProcessingException e) {
                throw new IllegalArgumentException(e);
            }
        }
    }

    final class Writer extends JsonSerializer<String> {

        @Override
        public void serialize(String text, JsonGenerator generator, SerializerProvider context) throws IOException {
            generator.writeRawValue(text);
        }
    }

    final class Reader extends JsonDeserializer<String> {

        @Override
        public String deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            return Text.format(Text.MAPPER.readerFor(Object.class)
                    .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readValue(parser));
        }
    }
}
