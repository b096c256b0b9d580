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
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.net.URI;
import lombok.RequiredArgsConstructor;
import org.springdoc.core.annotations.ParameterObject;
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
@Tag(name = "CartLine")
@RequiredArgsConstructor
public class CartLineController {

    private final CartLineService service;

    @InitBinder("cartLineFilter")
    public void bindFilter(WebDataBinder binder, NativeWebRequest request) {
        QueryFilters.prepareStrictly(binder, request, CartLineFilter.class, "page", "size", "sort");
    }

    @InitBinder("jsonMergePatch")
    public void bindPatch(WebDataBinder binder) {
        JsonMergePatch.prepare(binder);
    }

    @Operation(operationId = "listCartLines", summary = "List cart lines")
    @GetMapping
    public PageResult<CartLineResponse> list(
            @ParameterObject CartLineFilter filter, @ParameterObject @Valid PageQuery page) {
        return service.list(filter, page);
    }

    @Operation(operationId = "getCartLine", summary = "Get one cart line")
    @GetMapping("/{customerId}/{id}")
    public CartLineResponse get(@PathVariable("customerId") Long customerId, @PathVariable("id") Integer id) {
        return service.get(new CartLineKey(customerId, id));
    }

    @Operation(operationId = "createCartLine", summary = "Create one cart line")
    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    public ResponseEntity<CartLineResponse> create(@Validated(OnCreate.class) @RequestBody CartLineRequest request) {
        CartLineResponse created = service.create(request);
        URI location = ServletUriComponentsBuilder.fromCurrentRequestUri()
                .path("/{customerId}/{id}")
                .encode()
                .buildAndExpand(created.customerId(), created.id())
                .toUri();
        return ResponseEntity.created(location).body(created);
    }

    @Operation(operationId = "updateCartLine", summary = "Replace one cart line")
    @PutMapping("/{customerId}/{id}")
    public CartLineResponse update(
            @PathVariable("customerId") Long customerId,
            @PathVariable("id") Integer id,
            @Valid @RequestBody CartLineRequest request) {
        return service.update(new CartLineKey(customerId, id), request);
    }

    @Operation(operationId = "patchCartLine", summary = "Change a part of one cart line")
    @PatchMapping("/{customerId}/{id}")
    public CartLineResponse patch(
            @PathVariable("customerId") Long customerId,
            @PathVariable("id") Integer id,
            @Valid @RequestBody JsonMergePatch<CartLineRequest> changes) {
        return service.patch(new CartLineKey(customerId, id), changes);
    }

    @Operation(operationId = "deleteCartLine", summary = "Delete one cart line")
    @DeleteMapping("/{customerId}/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    public void delete(@PathVariable("customerId") Long customerId, @PathVariable("id") Integer id) {
        service.delete(new CartLineKey(customerId, id));
    }
}
