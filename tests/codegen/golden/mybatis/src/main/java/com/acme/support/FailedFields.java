package com.acme.support;

import jakarta.validation.constraints.Null;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Field;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.core.ResolvableType;
import org.springframework.util.ReflectionUtils;

/**
 * Works out which fields of a request an error is about.
 */
public final class FailedFields {

    /** Where the database's message names a constraint, or its columns. */
    private static final Pattern VIOLATED = Pattern.compile("check constraint \"(.+)\"|\\((.+?)\\)=\\(");
    private static final Pattern NAME = Pattern.compile("\"[^\"]+\"|`[^`]+`|[\\p{L}\\p{N}_$.]+");

    private FailedFields() {
    }

    /** What the database's errors call a field, beside its own name: its column, or its constraints. */
    @Target(ElementType.FIELD)
    @Retention(RetentionPolicy.RUNTIME)
    public @interface Named {

        String[] value();
    }

    /** Runs a step for a part of the request. Its exception keeps its type, and learns of that part. */
    public static void at(String path, Runnable step) {
        try {
            step.run();
        } catch (RuntimeException error) {
            error.addSuppressed(new Place(path));
            throw error;
        }
    }

    /** The whole path of a field, in the part of the request that failed. Both may be empty. */
    public static String path(Throwable error, String field) {
        String path = field;
        for (Place place : places(error)) {
            path = place.getMessage() + (path.isEmpty() ? "" : "." + path);
        }
        return path;
    }

    /** The paths of the fields that the database refused, or else that of the part that failed, if there is one. */
    public static List<String> refused(Throwable error, SQLException cause, Class<?> body) {
        String place = path(error, "");
        Class<?> part = body;
        for (String list : place.replaceAll("\\[\\d+]", "").split("\\.")) {
            part = list.isEmpty() ? part : entryOf(ReflectionUtils.findField(part, list));
        }
        List<String> paths = new ArrayList<>();
        fieldsOf(part, namesIn(String.valueOf(cause.getMessage()))).forEach(field -> paths.add(path(error, field)));
        return paths.isEmpty() && !place.isEmpty() ? Collections.singletonList(place) : paths;
    }

    /** Those of a request that have one of these names. If there are none, those of its lists' entries. */
    private static List<String> fieldsOf(Class<?> request, Set<String> names) {
        List<String> own = new ArrayList<>();
        List<String> nested = new ArrayList<>();
        ReflectionUtils.doWithFields(request, field -> {
            Named named = field.getAnnotation(Named.class);
            boolean byOther = named != null
                    && Arrays.stream(named.value()).map(FailedFields::plain).anyMatch(names::contains);
            if (byOther || (names.contains(plain(field.getName())) && !field.isAnnotationPresent(Null.class))) {
                own.add(field.getName());
            }
            fieldsOf(entryOf(field), names).forEach(each -> nested.add(field.getName() + "." + each));
        });
        return own.isEmpty() ? nested : own;
    }

    private static Class<?> entryOf(Field list) {
        Class<?> entry = list == null ? Object.class : ResolvableType.forField(list).getGeneric(0).toClass();
        return StrictBody.class.isAssignableFrom(entry) ? entry : Object.class;
    }

    private static Set<String> namesIn(String message) {
        Set<String> names = new HashSet<>();
        Matcher violated = VIOLATED.matcher(message);
        for (int group = violated.find() ? violated.groupCount() : 0; group > 0; group--) {
            String text = violated.group(group) == null ? "" : violated.group(group);
            List<String> found = new ArrayList<>(Arrays.asList(text.split(",")));
            for (Matcher name = NAME.matcher(text.replaceAll("'[^']*'", "")); name.find();) {
                found.add(name.group());
            }
            // A name may follow its table's.
            found.forEach(name -> names.add(plain(name.substring(name.indexOf('.') + 1))));
        }
        names.remove("");
        return names;
    }

    private static String plain(String name) {
        return name.replaceAll("[^\\p{L}\\p{N}]", "").toLowerCase(Locale.ROOT);
    }

    /** The innermost first. */
    private static List<Place> places(Throwable error) {
        List<Place> places = error.getCause() == null ? new ArrayList<>() : places(error.getCause());
        Arrays.stream(error.getSuppressed()).filter(Place.class::isInstance).forEach(each -> places.add((Place) each));
        return places;
    }

    private static final class Place extends RuntimeException {

        private static final long serialVersionUID = 1L;

        Place(String path) {
            super(path, null, false, false);
        }
    }
}
