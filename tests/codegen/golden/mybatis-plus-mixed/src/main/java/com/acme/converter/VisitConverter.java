package com.acme.converter;

import com.acme.dto.VisitRequest;
import com.acme.dto.VisitResponse;
import com.acme.entity.Visit;
import org.springframework.stereotype.Component;

/**
 * Converts between Visit and its DTOs.
 */
@Component
public class VisitConverter {

    public void update(VisitRequest request, Visit entity) {
        entity.setPage(request.getPage());
        entity.setSeconds(request.getSeconds());
    }

    public VisitResponse toResponse(Visit entity) {
        VisitResponse response = new VisitResponse();
        response.setPage(entity.getPage());
        response.setSeconds(entity.getSeconds());
        return response;
    }
}
