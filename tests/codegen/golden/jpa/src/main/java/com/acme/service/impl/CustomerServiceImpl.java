package com.acme.service.impl;

import com.acme.converter.CustomerConverter;
import com.acme.dao.CustomerRepository;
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
import com.acme.support.SpecificationBuilder;
import com.acme.support.StaleVersionException;
import jakarta.persistence.EntityManager;
import java.util.List;
import org.springframework.data.domain.Page;
import org.springframework.data.jpa.domain.Specification;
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
            "version");

    private final CustomerRepository repository;
    private final CustomerConverter converter;
    private final EntityManager entityManager;

    public CustomerServiceImpl(
            CustomerRepository repository, CustomerConverter converter, EntityManager entityManager) {
        this.repository = repository;
        this.converter = converter;
        this.entityManager = entityManager;
    }

    @Override
    public PageResult<CustomerResponse> list(CustomerFilter filter, PageQuery page) {
        List<SortOrder> orders = page.orders(SORTABLE, "id");
        Page<Customer> found = repository.findAll(matching(filter), page.pageable(orders));
        List<Customer> rows = found.getContent();
        long total = found.getTotalElements();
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
        Customer entity = new Customer();
        entity.setDeleted(false);
        return save(entity, request);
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
        Customer entity = lock(id);
        entity.setDeleted(true);
        repository.flush();
    }

    /** Every request that creates or changes a row ends here. */
    private CustomerResponse save(Customer entity, CustomerRequest request) {
        StaleVersionException.check("version", request.version(), entity.getVersion());
        converter.update(request, entity);
        // A business rule goes here: what it sets is stored.
        repository.saveAndFlush(entity);
        // Reads back what defaults and triggers have made of it.
        entityManager.refresh(entity);
        return converter.toResponse(entity);
    }

    private Customer find(Long id) {
        return repository.findOne(withKey(id).build()).orElseThrow(() -> new RowNotFoundException("customer"));
    }

    /** Other writes to the row wait until this transaction ends. */
    private Customer lock(Long id) {
        return withKey(id).lock(entityManager, Customer.class).orElseThrow(() -> new RowNotFoundException("customer"));
    }

    private static SpecificationBuilder<Customer> withKey(Long id) {
        return new SpecificationBuilder<Customer>().key("id", id).is("deleted", false);
    }

    private static Specification<Customer> matching(CustomerFilter filter) {
        return new SpecificationBuilder<Customer>()
                .is("deleted", false)
                .equalAny("id", filter.id())
                .equalAny("email", filter.email())
                .containsAny("email", filter.emailContains())
                .equalAny("tier", filter.tier())
                .equalAny("joinedAt", filter.joinedAt())
                .from("joinedAt", filter.joinedAtFrom())
                .to("joinedAt", filter.joinedAtTo())
                .equalAny("version", filter.version())
                .from("version", filter.versionFrom())
                .to("version", filter.versionTo())
                .search(filter.q(), "email")
                .build();
    }
}
