package com.acme.service.impl;

import com.acme.converter.CustomerConverter;
import com.acme.dao.CustomerDao;
import com.acme.dto.CustomerFilter;
import com.acme.dto.CustomerRequest;
import com.acme.dto.CustomerResponse;
import com.acme.entity.Customer;
import com.acme.service.CustomerService;
import com.acme.support.JsonMergePatch;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;
import com.acme.support.RowNotFoundException;
import com.acme.support.SortOrder;
import com.acme.support.StaleVersionException;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/**
 * The transactions behind CustomerService.
 */
@Service
@Transactional(readOnly = true)
public class CustomerServiceImpl implements CustomerService {

    private static final List<String> SORTABLE = List.of(
            "id",
            "email",
            "tier",
            "joinedAt",
            "deleted",
            "version");

    private final CustomerDao dao;
    private final CustomerConverter converter;

    public CustomerServiceImpl(CustomerDao dao, CustomerConverter converter) {
        this.dao = dao;
        this.converter = converter;
    }

    @Override
    public PageResult<CustomerResponse> list(CustomerFilter filter, PageQuery page) {
        List<SortOrder> orders = page.orders(SORTABLE, "id");
        List<Customer> rows = dao.findPage(filter, orders, page.getSize(), page.offset());
        long total = dao.count(filter);
        return PageResult.of(rows, total, page, converter::toResponse);
    }

    @Override
    public CustomerResponse get(Long id) {
        return converter.toResponse(find(id));
    }

    @Override
    @Transactional
    public CustomerResponse create(CustomerRequest request) {
        Customer entity = converter.toEntity(request);
        entity.setVersion(0);
        dao.insert(entity);
        return get(entity.getId());
    }

    @Override
    @Transactional
    public CustomerResponse update(Long id, CustomerRequest request) {
        return change(id, request, entity -> converter.update(request, entity));
    }

    @Override
    @Transactional
    public CustomerResponse patch(Long id, JsonMergePatch<CustomerRequest> changes) {
        return change(id, changes.getValues(), entity -> converter.patch(changes, entity));
    }

    @Override
    @Transactional
    public void delete(Long id) {
        if (dao.deleteById(id) == 0) {
            throw new RowNotFoundException("customer");
        }
    }

    private CustomerResponse change(Long id, CustomerRequest request, Consumer<Customer> edit) {
        Customer entity = lock(id);
        if (request.version() != null && !request.version().equals(entity.getVersion())) {
            throw new StaleVersionException("customer");
        }
        edit.accept(entity);
        entity.setVersion(request.version());
        if (dao.update(entity) == 0) {
            throw request.version() == null
                    ? new RowNotFoundException("customer")
                    : new StaleVersionException("customer");
        }
        return get(id);
    }

    private Customer find(Long id) {
        return dao.findById(id).orElseThrow(() -> new RowNotFoundException("customer"));
    }

    /** Other writes to the row wait until this transaction ends. */
    private Customer lock(Long id) {
        return dao.lockById(id).orElseThrow(() -> new RowNotFoundException("customer"));
    }
}
