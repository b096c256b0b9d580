package com.example.shop.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.util.ReflectionUtils;

/**
 * Works out which fields of a request an error is about.
 */
public final class FailedFields {

    /** Where the database's message names a constraint, or its columns. */
    private static final Pattern VIOLATED = Pattern.compile(
            "(?s)(?:UNIQUE|CHECK) constraint failed: (.+)\\)|(FOREIGN KEY) constraint");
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
    public static void at(String path, Object part, Runnable step) {
        try {
            step.run();
        } catch (RuntimeException error) {
            error.addSuppressed(new Place(path, part == null ? Object.class : part.getClass()));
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
        Set<String> names = namesIn(String.valueOf(cause.getMessage()));
        List<String> paths = new ArrayList<>();
        ReflectionUtils.doWithFields(places(error).isEmpty() ? body : places(error).get(0).type, field -> {
            Named named = field.getAnnotation(Named.class);
            boolean byOther = named != null && Arrays.stream(named.value()).map(
                    FailedFields::plain).anyMatch(names::contains);
            if (byOther || names.contains(plain(field.getName()))) {
                paths.add(path(error, field.getName()));
            }
        });
        if (paths.isEmpty() && !places(error).isEmpty()) {
            paths.add(path(error, ""));
        }
        return paths;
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

        private final Class<?> type;

        Place(String path, Class<?> type) {
            super(path, null, false, false);
            this.type = type;
        }
    }
}
