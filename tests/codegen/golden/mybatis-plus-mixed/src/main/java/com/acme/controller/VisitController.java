package com.acme.controller;

import com.acme.dto.VisitFilter;
import com.acme.dto.VisitRequest;
import com.acme.dto.VisitResponse;
import com.acme.service.VisitService;
import com.acme.support.CrudApi;
import com.acme.support.OnCreate;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;
import com.acme.support.QueryFilters;
import javax.validation.Valid;
import lombok.RequiredArgsConstructor;
import org.springframework.http.HttpStatus;
import org.springframework.validation.annotation.Validated;
import org.springframework.web.bind.WebDataBinder;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.InitBinder;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.context.request.NativeWebRequest;

/**
 * The REST API for visits.
 */
@RestController
@RequestMapping("/api/visits")
@CrudApi
@RequiredArgsConstructor
public class VisitController {

    private final VisitService service;

    @InitBinder("visitFilter")
    public void bindFilter(WebDataBinder binder, NativeWebRequest request) {
        QueryFilters.prepareStrictly(binder, request, VisitFilter.class, "page", "size", "sort");
    }

    @GetMapping
    public PageResult<VisitResponse> list(VisitFilter filter, @Valid PageQuery page) {
        return service.list(filter, page);
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    public VisitResponse create(@Validated(OnCreate.class) @RequestBody VisitRequest request) {
        return service.create(request);
    }
}
