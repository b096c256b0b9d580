package com.acme.controller;

import com.acme.dto.CartLineFilter;
import com.acme.dto.CartLineRequest;
import com.acme.dto.CartLineResponse;
import com.acme.entity.CartLineKey;
import com.acme.service.CartLineService;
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
 * The REST API for cart lines.
 */
@RestController
@RequestMapping("/api/cart-lines")
@CrudApi
public class CartLineController {

    private final CartLineService service;

    public CartLineController(CartLineService service) {
        this.service = service;
    }

    @InitBinder("cartLineFilter")
    public void bindFilter(WebDataBinder binder, NativeWebRequest request) {
        QueryFilters.prepareStrictly(binder, request, CartLineFilter.class, "page", "size", "sort");
    }

    @InitBinder("jsonMergePatch")
    public void bindPatch(WebDataBinder binder) {
        JsonMergePatch.prepare(binder);
    }

    @GetMapping
    public PageResult<CartLineResponse> list(CartLineFilter filter, @Valid PageQuery page) {
        return service.list(filter, page);
    }

    @GetMapping("/{customerId}/{lineNo}")
    public CartLineResponse get(@PathVariable("customerId") Long customerId, @PathVariable("lineNo") Integer lineNo) {
        return service.get(new CartLineKey(customerId, lineNo));
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    public ResponseEntity<CartLineResponse> create(@Validated(OnCreate.class) @RequestBody CartLineRequest request) {
        CartLineResponse created = service.create(request);
        URI location = ServletUriComponentsBuilder.fromCurrentRequestUri()
                .path("/{customerId}/{lineNo}")
                .encode()
                .buildAndExpand(created.customerId(), created.lineNo())
                .toUri();
        return ResponseEntity.created(location).body(created);
    }

    @PutMapping("/{customerId}/{lineNo}")
    public CartLineResponse update(
            @PathVariable("customerId") Long customerId,
            @PathVariable("lineNo") Integer lineNo,
            @Valid @RequestBody CartLineRequest request) {
        return service.update(new CartLineKey(customerId, lineNo), request);
    }

    @PatchMapping("/{customerId}/{lineNo}")
    public CartLineResponse patch(
            @PathVariable("customerId") Long customerId,
            @PathVariable("lineNo") Integer lineNo,
            @Valid @RequestBody JsonMergePatch<CartLineRequest> changes) {
        return service.patch(new CartLineKey(customerId, lineNo), changes);
    }

    @DeleteMapping("/{customerId}/{lineNo}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    public void delete(@PathVariable("customerId") Long customerId, @PathVariable("lineNo") Integer lineNo) {
        service.delete(new CartLineKey(customerId, lineNo));
    }
}
