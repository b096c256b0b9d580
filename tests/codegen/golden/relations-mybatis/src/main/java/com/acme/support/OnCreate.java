package com.acme.support;

import jakarta.validation.groups.Default;

/**
 * The validation group for a new row, which needs its key and its secrets too.
 */
public interface OnCreate extends Default {
}
