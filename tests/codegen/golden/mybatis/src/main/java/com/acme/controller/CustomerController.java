package com.acme.controller;

import com.acme.dto.CustomerFilter;
import com.acme.dto.CustomerRequest;
import com.acme.dto.CustomerResponse;
import com.acme.service.CustomerService;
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
 * The REST API for customers.
 */
@RestController
@RequestMapping("/api/customers")
@CrudApi
public class CustomerController {

    private final CustomerService service;

    public CustomerController(CustomerService service) {
        this.service = service;
    }

    @InitBinder("customerFilter")
    public void bindFilter(WebDataBinder binder, NativeWebRequest request) {
        QueryFilters.prepareStrictly(binder, request, CustomerFilter.class, "page", "size", "sort");
    }

    @InitBinder("jsonMergePatch")
    public void bindPatch(WebDataBinder binder) {
        JsonMergePatch.prepare(binder);
    }

    @GetMapping
    public PageResult<CustomerResponse> list(CustomerFilter filter, @Valid PageQuery page) {
        return service.list(filter, page);
    }

    @GetMapping("/{id}")
    public CustomerResponse get(@PathVariable("id") Long id) {
        return service.get(id);
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    public ResponseEntity<CustomerResponse> create(@Validated(OnCreate.class) @RequestBody CustomerRequest request) {
        CustomerResponse created = service.create(request);
        URI location = ServletUriComponentsBuilder.fromCurrentRequestUri()
                .path("/{id}")
                .encode()
                .buildAndExpand(created.id())
                .toUri();
        return ResponseEntity.created(location).body(created);
    }

    @PutMapping("/{id}")
    public CustomerResponse update(@PathVariable("id") Long id, @Valid @RequestBody CustomerRequest request) {
        return service.update(id, request);
    }

    @PatchMapping("/{id}")
    public CustomerResponse patch(
            @PathVariable("id") Long id, @Valid @RequestBody JsonMergePatch<CustomerRequest> changes) {
        return service.patch(id, changes);
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    public void delete(@PathVariable("id") Long id) {
        service.delete(id);
    }
}
