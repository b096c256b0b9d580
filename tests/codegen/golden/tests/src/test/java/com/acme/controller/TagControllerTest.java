package com.acme.controller;

import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.delete;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.put;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.jsonPath;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;

import com.acme.support.CrudApiTest;
import com.acme.support.CrudSample;
import org.junit.jupiter.api.Test;

/**
 * Tests the REST API for tags.
 */
public class TagControllerTest extends CrudApiTest {

    private static final String PATH = "/api/tags";

    /** A valid row, for the tests of other tables too. */
    public static CrudSample sample(CrudApiTest api) throws Exception {
        return api.row(PATH, "tag")
                .withEach("name", () -> api.unusedText("tag", "name", "name%03d")).in("name");
    }

    @Test
    void createsAndReads() throws Exception {
        CrudSample parent = create(sample(this));
        CrudSample row = create(sample(this)
                .with("parentId", parent.get("id")));

        send(get(row.location())).andExpect(status().isOk()).andExpect(row.isAt("$"));
        assertStored(row);
    }

    @Test
    void lists() throws Exception {
        create(sample(this));
        CrudSample row = create(sample(this));

        send(get(PATH).param("id", row.get("id").toString()))
                .andExpect(status().isOk())
                .andExpect(jsonPath("$.content.length()").value(1))
                .andExpect(row.isListedAt("$.content[0]"));
    }

    @Test
    void updates() throws Exception {
        CrudSample row = create(sample(this));
        CrudSample changed = row.changed();

        send(put(row.location()), changed).andExpect(status().isOk());

        send(get(row.location())).andExpect(changed.isAt("$"));
        assertStored(changed);
    }

    @Test
    void deletes() throws Exception {
        CrudSample row = create(sample(this));

        send(delete(row.location())).andExpect(status().isNoContent());

        send(get(row.location())).andExpect(status().isNotFound());
    }

    @Test
    void refusesAnIncompleteRow() throws Exception {
        send(post(PATH), sample(this).with("name", null)).andExpect(status().isBadRequest());
    }
}
