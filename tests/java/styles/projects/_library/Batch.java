package org.campuskit;

import java.util.List;

public record Batch<T>(long overall, List<T> entries) {
}
