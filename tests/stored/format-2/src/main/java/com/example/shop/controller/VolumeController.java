package com.example.shop.controller;

import com.example.shop.dto.VolumeFilter;
import com.example.shop.dto.VolumeRequest;
import com.example.shop.dto.VolumeResponse;
import com.example.shop.service.VolumeService;
import com.example.shop.support.CrudApi;
import com.example.shop.support.JsonMergePatch;
import com.example.shop.support.PageQuery;
import com.example.shop.support.PageResult;
import com.example.shop.support.QueryFilters;
import jakarta.validation.Valid;
import java.net.URI;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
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
 * The REST API for volumes.
 */
@RestController
@RequestMapping("/api/books")
@CrudApi
public class VolumeController {

    private final VolumeService service;

    public VolumeController(VolumeService service) {
        this.service = service;
    }

    @InitBinder("volumeFilter")
    public void bindFilter(WebDataBinder binder, NativeWebRequest request) {
        QueryFilters.prepareStrictly(binder, request, VolumeFilter.class, "page", "size", "sort");
    }

    @InitBinder("jsonMergePatch")
    public void bindPatch(WebDataBinder binder) {
        JsonMergePatch.prepare(binder);
    }

    @GetMapping
    public PageResult<VolumeResponse> list(VolumeFilter filter, @Valid PageQuery page) {
        return service.list(filter, page);
    }

    @GetMapping("/{id}")
    public VolumeResponse get(@PathVariable("id") Long id) {
        return service.get(id);
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    public ResponseEntity<VolumeResponse> create(@Valid @RequestBody VolumeRequest request) {
        VolumeResponse created = service.create(request);
        URI location = ServletUriComponentsBuilder.fromCurrentRequestUri()
                .path("/{id}")
                .encode()
                .buildAndExpand(created.id())
                .toUri();
        return ResponseEntity.created(location).body(created);
    }

    @PutMapping("/{id}")
    public VolumeResponse update(@PathVariable("id") Long id, @Valid @RequestBody VolumeRequest request) {
        return service.update(id, request);
    }

    @PatchMapping("/{id}")
    public VolumeResponse patch(
            @PathVariable("id") Long id, @Valid @RequestBody JsonMergePatch<VolumeRequest> changes) {
        return service.patch(id, changes);
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    public void delete(@PathVariable("id") Long id) {
        service.delete(id);
    }
}
