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
import com.acme.support.SqlTextTypeHandler;
import com.acme.support.WrapperFilters;
import com.baomidou.mybatisplus.core.conditions.query.LambdaQueryWrapper;
import com.baomidou.mybatisplus.core.conditions.update.LambdaUpdateWrapper;
import com.baomidou.mybatisplus.core.toolkit.support.SFunction;
import java.util.List;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/**
 * Reads and writes customers.
 */
@Service
@Transactional(readOnly = true)
@RequiredArgsConstructor
public class CustomerServiceImpl implements CustomerService {

    private static final List<String> SORTABLE = List.of(
            "id",
            "email",
            "tier",
            "nickname",
            "changedAt");

    private final CustomerDao dao;
    private final CustomerConverter converter;

    @Override
    public PageResult<CustomerResponse> list(CustomerFilter filter, PageQuery page) {
        List<SortOrder> orders = page.orders(SORTABLE, "id");
        LambdaQueryWrapper<Customer> query = matching(filter);
        for (SortOrder order : orders) {
            query.orderBy(true, !order.isDescending(), column(order.getProperty()));
        }
        List<Customer> rows = dao.selectList(query.last("LIMIT " + page.getSize() + " OFFSET " + page.offset()));
        long total = dao.selectCount(matching(filter));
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
        converter.update(request, entity);
        // A business rule goes here: what it sets is stored.
        if (entity.getId() == null) {
            dao.insert(entity);
        } else {
            if (dao.updateById(entity) == 0) {
                throw new RowNotFoundException("customer");
            }
        }
        return converter.toResponse(find(entity.getId()));
    }

    private Customer find(Long id) {
        return Optional.ofNullable(dao.selectById(id)).orElseThrow(() -> new RowNotFoundException("customer"));
    }

    /** Other writes to the row wait until this transaction ends. */
    private Customer lock(Long id) {
        return Optional.ofNullable(dao.selectOne(withKey(id).last("FOR UPDATE")))
                .orElseThrow(() -> new RowNotFoundException("customer"));
    }

    private static LambdaUpdateWrapper<Customer> withKey(Long id) {
        return new LambdaUpdateWrapper<Customer>().eq(Customer::getId, id);
    }

    private static LambdaQueryWrapper<Customer> matching(CustomerFilter filter) {
        LambdaQueryWrapper<Customer> query = new LambdaQueryWrapper<>();
        WrapperFilters.anyOf(query, Customer::getId, filter.id());
        WrapperFilters.anyOf(query, Customer::getEmail, filter.email());
        WrapperFilters.anyOf(query, "INSTR(LOWER(email), LOWER({0})) > 0", null, filter.emailContains());
        WrapperFilters.anyOf(query, "tier = {0}", SqlTextTypeHandler.class, filter.tier());
        WrapperFilters.anyOf(query, Customer::getNickname, filter.nickname());
        WrapperFilters.anyOf(query, "INSTR(LOWER(nickname), LOWER({0})) > 0", null, filter.nicknameContains());
        WrapperFilters.isNull(query, "nickname", filter.nicknameIsNull());
        WrapperFilters.anyOf(query, Customer::getChangedAt, filter.changedAt());
        query.ge(filter.changedAtFrom() != null, Customer::getChangedAt, filter.changedAtFrom());
        query.le(filter.changedAtTo() != null, Customer::getChangedAt, filter.changedAtTo());
        WrapperFilters.search(query, filter.q(), "email", "nickname");
        return query;
    }

    private static SFunction<Customer, ?> column(String property) {
        return switch (property) {
            case "id" -> Customer::getId;
            case "email" -> Customer::getEmail;
            case "tier" -> Customer::getTier;
            case "nickname" -> Customer::getNickname;
            case "changedAt" -> Customer::getChangedAt;
            default -> throw new IllegalArgumentException(property);
        };
    }
}
