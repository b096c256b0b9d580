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
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/**
 * Reads and writes customers.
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
    @Transactional(readOnly = true, propagation = Propagation.SUPPORTS)
    public CustomerResponse get(Long id) {
        return converter.toResponse(find(id));
    }

    @Override
    @Transactional
    public CustomerResponse create(CustomerRequest request) {
        return save(new Customer(), request);
    }

    @Override
    @Transactional
    public CustomerResponse update(Long id, CustomerRequest request) {
        return save(lock(id), request);
    }

    @Override
    @Transactional
    public CustomerResponse patch(Long id, JsonMergePatch<CustomerRequest> changes) {
        Customer entity = lock(id);
        return save(entity, converter.merge(changes, entity));
    }

    @Override
    @Transactional
    public void delete(Long id) {
        if (dao.deleteById(id) == 0) {
            throw new RowNotFoundException("customer");
        }
    }

    /** Every request that creates or changes a row ends here. */
    private CustomerResponse save(Customer entity, CustomerRequest request) {
        StaleVersionException.check("version", request.version(), entity.getVersion());
        converter.update(request, entity);
        // A business rule goes here: what it sets is stored.
        if (entity.getId() == null) {
            entity.setVersion(0);
            dao.insert(entity);
        } else {
            if (dao.update(entity) == 0) {
                throw new RowNotFoundException("customer");
            }
        }
        return converter.toResponse(find(entity.getId()));
    }

    private Customer find(Long id) {
        return dao.findById(id).orElseThrow(() -> new RowNotFoundException("customer"));
    }

    /** Other writes to the row wait until this transaction ends. */
    private Customer lock(Long id) {
        return dao.lockById(id).orElseThrow(() -> new RowNotFoundException("customer"));
    }
}
