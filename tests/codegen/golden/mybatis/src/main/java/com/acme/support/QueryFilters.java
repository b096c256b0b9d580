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
     * A comma is part of its value. A blank value counts in a List, which holds text, and not in a Set.
     *
     * @throws InvalidValueException if a filter that takes one value is repeated
     */
    public static void prepare(WebDataBinder binder, NativeWebRequest request, Class<?> filter) {
        for (Field field : filter.getDeclaredFields()) {
            String[] values = request.getParameterValues(field.getName());
            boolean takesMany = Collection.class.isAssignableFrom(field.getType()) || field.getType().isArray();
            if (values != null && values.length > 1 && !takesMany) {
                throw new InvalidValueException(field.getName(), "can be given only once");
            }
        }
        binder.registerCustomEditor(List.class, new CustomCollectionEditor(List.class));
        binder.registerCustomEditor(Set.class, withoutBlanks(Set.class));
    }

    /**
     * Also refuses a parameter that is not known, and takes any blank value for none.
     *
     * @param others the names of the parameters beside the filter's, or classes that have them as fields
     */
    public static void prepareStrictly(
            WebDataBinder binder, NativeWebRequest request, Class<?> filter, Object... others) {
        for (String parameter : request.getParameterMap().keySet()) {
            String name = parameter.replaceFirst("[.\\[].*", "");
            boolean known = has(filter, name) || Arrays.stream(others).anyMatch(
                    each -> each.equals(parameter) || has(each, name));
            if (!known) {
                throw new InvalidValueException(parameter, "is not known");
            }
        }
        prepare(binder, request, filter);
        binder.registerCustomEditor(List.class, withoutAnyBlank(List.class));
        binder.registerCustomEditor(Set.class, withoutAnyBlank(Set.class));
        binder.registerCustomEditor(String.class, new PropertyEditorSupport() {
            @Override
            public void setAsText(String text) {
                setValue(StringUtils.hasText(text) ? text : null);
            }
        });
    }

    private static boolean has(Object type, String field) {
        return type instanceof Class && ReflectionUtils.findField((Class<?>) type, field) != null;
    }

    private static CustomCollectionEditor withoutAnyBlank(Class<?> type) {
        return new CustomCollectionEditor(type.asSubclass(Collection.class)) {
            @Override
            public void setValue(Object value) {
                Object[] values = value instanceof Object[] ? (Object[]) value : new Object[] {value};
                super.setValue(
                        Arrays.stream(values).filter(
                                each -> each != null && StringUtils.hasText(each.toString())).toArray());
            }
        };
    }

    /** Makes a blank text count as not given too. */
    public static void ignoreBlanks(WebDataBinder binder) {
        binder.registerCustomEditor(List.class, withoutBlanks(List.class));
    }

    private static CustomCollectionEditor withoutBlanks(Class<?> type) {
        return new CustomCollectionEditor(type.asSubclass(Collection.class)) {
            @Override
            public void setAsText(String text) {
                setValue(StringUtils.hasText(text) ? text : null);
            }
        };
    }
}
