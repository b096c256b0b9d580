package com.acme.controller;

import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.delete;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.put;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.jsonPath;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;

import com.acme.support.CrudApiTest;
import com.acme.support.CrudSample;
import java.util.Collections;
import org.junit.jupiter.api.Test;

/**
 * Tests the REST API for carts.
 */
public class CartControllerTest extends CrudApiTest {

    private static final String PATH = "/api/carts";

    /** A valid row, for the tests of other tables too. */
    public static CrudSample sample(CrudApiTest api) throws Exception {
        return api.row(PATH, "cart")
                .with("owner", "owner1", "owner2").in("owner")
                .with("options", Collections.singletonMap("n", 3), Collections.singletonMap("n", 4))
                .withEach("receipt", () -> api.randomBytes(8)).unlisted();
    }

    private static CrudSample sampleOfLines(CrudApiTest api) throws Exception {
        return api.row(PATH, "cart_line")
                .with("lineNo", api.unusedNumber("cart_line", "line_no", 1)).in("line_no")
                .with("quantity", 3, 4).in("quantity");
    }

    @Test
    void createsAndReads() throws Exception {
        CrudSample row = create(sample(this));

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
        CrudSample changed = row.changed().withUnchecked("version", row.get("version"));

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
    void savesItsLines() throws Exception {
        CrudSample child = sampleOfLines(this);
        CrudSample row = create(sample(this).withOne("lines", child.body()));

        send(get(row.location())).andExpect(child.isAt("$.lines[0]"));
        assertStored(child);
    }

    @Test
    void savesItsTags() throws Exception {
        CrudSample tag = create(TagControllerTest.sample(this));
        CrudSample row = create(sample(this).withOne("tagIds", tag.get("id")));

        send(get(row.location())).andExpect(CrudSample.valueAt("$.tags[0].id", tag.get("id")));
    }

    @Test
    void refusesAnIncompleteRow() throws Exception {
        send(post(PATH), sample(this).with("owner", null)).andExpect(status().isBadRequest());
    }
}
