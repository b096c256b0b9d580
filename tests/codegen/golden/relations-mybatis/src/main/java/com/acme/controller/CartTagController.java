package com.acme.controller;

import com.acme.dto.CartTagFilter;
import com.acme.dto.CartTagRequest;
import com.acme.dto.CartTagResponse;
import com.acme.entity.CartTagKey;
import com.acme.service.CartTagService;
import com.acme.support.CrudApi;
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
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/**
 * The REST API for cart tags.
 */
@RestController
@RequestMapping("/api/cart-tags")
@CrudApi
public class CartTagController {

    private final CartTagService service;

    public CartTagController(CartTagService service) {
        this.service = service;
    }

    @InitBinder("cartTagFilter")
    public void bindFilter(WebDataBinder binder, NativeWebRequest request) {
        QueryFilters.prepareStrictly(binder, request, CartTagFilter.class, "page", "size", "sort");
    }

    @GetMapping
    public PageResult<CartTagResponse> list(CartTagFilter filter, @Valid PageQuery page) {
        return service.list(filter, page);
    }

    @GetMapping("/{cartId}/{tagId}")
    public CartTagResponse get(@PathVariable("cartId") Integer cartId, @PathVariable("tagId") Integer tagId) {
        return service.get(new CartTagKey(cartId, tagId));
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    public ResponseEntity<CartTagResponse> create(@Validated(OnCreate.class) @RequestBody CartTagRequest request) {
        CartTagResponse created = service.create(request);
        URI location = ServletUriComponentsBuilder.fromCurrentRequestUri()
                .path("/{cartId}/{tagId}")
                .encode()
                .buildAndExpand(created.cartId(), created.tagId())
                .toUri();
        return ResponseEntity.created(location).body(created);
    }

    @DeleteMapping("/{cartId}/{tagId}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    public void delete(@PathVariable("cartId") Integer cartId, @PathVariable("tagId") Integer tagId) {
        service.delete(new CartTagKey(cartId, tagId));
    }
}
