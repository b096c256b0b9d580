package com.acme.controller;

import com.acme.dto.TagFilter;
import com.acme.dto.TagRequest;
import com.acme.dto.TagResponse;
import com.acme.service.TagService;
import com.acme.support.CrudApi;
import com.acme.support.JsonMergePatch;
import com.acme.support.OnCreate;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;
import com.acme.support.QueryFilters;
import jakarta.validation.Valid;
import java.net.URI;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.validation.annotation.Validated;
import org.springframework.web.bind.WebDataBinder;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.InitBinder;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/**
 * The REST API for tags.
 */
@RestController
@RequestMapping("/api/tags")
@CrudApi
public class TagController {

    private final TagService service;

    public TagController(TagService service) {
        this.service = service;
    }

    @InitBinder("tagFilter")
    public void bindFilter(WebDataBinder binder, NativeWebRequest request) {
        QueryFilters.prepareStrictly(binder, request, TagFilter.class, "page", "size", "sort");
    }

    @InitBinder("jsonMergePatch")
    public void bindPatch(WebDataBinder binder) {
        JsonMergePatch.prepare(binder);
    }

    @GetMapping
    public PageResult<TagResponse> list(TagFilter filter, @Valid PageQuery page) {
        return service.list(filter, page);
    }

    @GetMapping("/tree")
    public List<TagResponse> tree(TagFilter filter) {
        return service.tree(filter);
    }

    @GetMapping("/{id}")
    public TagResponse get(@PathVariable("id") Integer id) {
        return service.get(id);
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    public ResponseEntity<TagResponse> create(@Validated(OnCreate.class) @RequestBody TagRequest request) {
        TagResponse created = service.create(request);
        URI location = ServletUriComponentsBuilder.fromCurrentRequestUri()
                .path("/{id}")
                .encode()
                .buildAndExpand(created.id())
                .toUri();
        return ResponseEntity.created(location).body(created);
    }

    @PutMapping("/{id}")
    public TagResponse update(@PathVariable("id") Integer id, @Valid @RequestBody TagRequest request) {
        return service.update(id, request);
    }

    @PatchMapping("/{id}")
    public TagResponse patch(@PathVariable("id") Integer id, @Valid @RequestBody JsonMergePatch<TagRequest> changes) {
        return service.patch(id, changes);
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    public void delete(@PathVariable("id") Integer id) {
        service.delete(id);
    }
}
