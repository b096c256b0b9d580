package com.acme.support;

import org.springframework.context.annotation.Configuration;
import org.springframework.core.convert.converter.Converter;
import org.springframework.core.convert.converter.ConverterFactory;
import org.springframework.format.FormatterRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/**
 * Reads labeled enums in paths and query strings by their labels, as in JSON.
 */
@Configuration
public class LabeledEnumConfiguration implements WebMvcConfigurer {

    @Override
    public void addFormatters(FormatterRegistry registry) {
        registry.addConverterFactory(new ByLabel());
    }

    private static final class ByLabel implements ConverterFactory<String, LabeledEnum> {

        @Override
        public <T extends LabeledEnum> Converter<String, T> getConverter(Class<T> type) {
            return label -> LabeledEnum.of(type, label);
        }
    }
}
