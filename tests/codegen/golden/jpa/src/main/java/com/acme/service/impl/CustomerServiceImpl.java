package com.acme.service.impl;

import com.acme.converter.CustomerConverter;
import com.acme.dao.CustomerRepository;
import com.acme.dto.CustomerFilter;
import com.acme.dto.CustomerRequest;
import com.acme.dto.CustomerResponse;
import com.acme.entity.Customer;
import com.acme.service.CustomerService;
import com.acme.support.Conditions;
import com.acme.support.JsonMergePatch;
import com.acme.support.PageQuery;
import com.acme.support.PageResult;
import com.acme.support.Paging;
import com.acme.support.RowNotFoundException;
import com.acme.support.SortOrder;
import com.acme.support.StaleVersionException;
import jakarta.persistence.EntityManager;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.data.jpa.domain.Specification;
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
        return Paging.find(repository, matching(filter), orders, page, converter::toResponse);
    }

    @Override
    public CustomerResponse get(Long id) {
        return converter.toResponse(find(id));
    }

    @Override
    @Transactional
    public CustomerResponse create(CustomerRequest request) {
        Customer entity = converter.toEntity(request);
        entity.setDeleted(false);
        // Not save, which would update a row that has the same key.
        entityManager.persist(entity);
        return stored(entity);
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
        lock(id).setDeleted(true);
        repository.flush();
    }

    private CustomerResponse change(Long id, CustomerRequest request, Consumer<Customer> edit) {
        Customer entity = lock(id);
        if (request.version() != null && !request.version().equals(entity.getVersion())) {
            throw new StaleVersionException("customer");
        }
        edit.accept(entity);
        return stored(entity);
    }

    private Customer find(Long id) {
        return repository.findOne(withKey(id).all()).orElseThrow(() -> new RowNotFoundException("customer"));
    }

    /** Other writes to the row wait until this transaction ends. */
    private Customer lock(Long id) {
        return withKey(id).lock(entityManager, Customer.class).orElseThrow(() -> new RowNotFoundException("customer"));
    }

    private static Conditions<Customer> withKey(Long id) {
        Conditions<Customer> conditions = new Conditions<>();
        conditions.key("id", id);
        conditions.equal("deleted", false);
        return conditions;
    }

    /** Writes the entity and reads back what defaults and triggers made of it. */
    private CustomerResponse stored(Customer entity) {
        repository.flush();
        entityManager.refresh(entity);
        return converter.toResponse(entity);
    }

    private static Specification<Customer> matching(CustomerFilter filter) {
        Conditions<Customer> conditions = new Conditions<>();
        conditions.equal("deleted", false);
        conditions.equalAny("id", filter.id());
        conditions.equalAny("email", filter.email());
        conditions.resemblesAny("email", filter.emailContains());
        conditions.equalAny("tier", filter.tier());
        conditions.equalAny("joinedAt", filter.joinedAt());
        conditions.from("joinedAt", filter.joinedAtFrom());
        conditions.to("joinedAt", filter.joinedAtTo());
        conditions.equalAny("version", filter.version());
        conditions.from("version", filter.versionFrom());
        conditions.to("version", filter.versionTo());
        conditions.search(filter.q(), "email");
        return conditions.all();
    }
}
