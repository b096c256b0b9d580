package com.acme.controller;

import com.acme.dto.CartFilter;
import com.acme.dto.CartRequest;
import com.acme.dto.CartResponse;
import com.acme.service.CartService;
import com.acme.support.CrudApi;
import com.acme.support.JsonMergePatch;
import com.acme.support.OnCreate;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;
import com.acme.support.QueryFilters;
import jakarta.validation.Valid;
import java.net.URI;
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
 * The REST API for carts.
 */
@RestController
@RequestMapping("/api/carts")
@CrudApi
public class CartController {

    private final CartService service;

    public CartController(CartService service) {
        this.service = service;
    }

    @InitBinder("cartFilter")
    public void bindFilter(WebDataBinder binder, NativeWebRequest request) {
        QueryFilters.prepareStrictly(binder, request, CartFilter.class, "page", "size", "sort");
    }

    @InitBinder("jsonMergePatch")
    public void bindPatch(WebDataBinder binder) {
        JsonMergePatch.prepare(binder);
    }

    @GetMapping
    public PageResult<CartResponse> list(CartFilter filter, @Valid PageQuery page) {
        return service.list(filter, page);
    }

    @GetMapping("/{id}")
    public CartResponse get(@PathVariable("id") Integer id) {
        return service.get(id);
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    public ResponseEntity<CartResponse> create(@Validated(OnCreate.class) @RequestBody CartRequest request) {
        CartResponse created = service.create(request);
        URI location = ServletUriComponentsBuilder.fromCurrentRequestUri()
                .path("/{id}")
                .encode()
                .buildAndExpand(created.id())
                .toUri();
        return ResponseEntity.created(location).body(created);
    }

    @PutMapping("/{id}")
    public CartResponse update(@PathVariable("id") Integer id, @Valid @RequestBody CartRequest request) {
        return service.update(id, request);
    }

    @PatchMapping("/{id}")
    public CartResponse patch(@PathVariable("id") Integer id, @Valid @RequestBody JsonMergePatch<CartRequest> changes) {
        return service.patch(id, changes);
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    public void delete(@PathVariable("id") Integer id) {
        service.delete(id);
    }
}
