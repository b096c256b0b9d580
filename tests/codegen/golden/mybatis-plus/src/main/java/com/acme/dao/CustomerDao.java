package com.acme.dao;

import com.acme.entity.Customer;
import com.baomidou.mybatisplus.core.conditions.query.LambdaQueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;

/**
 * Reads and writes the table customer.
 */
@Mapper
public interface CustomerDao extends BaseMapper<Customer> {

    default Optional<Customer> findByEmail(String email) {
        return Optional.ofNullable(selectOne(new LambdaQueryWrapper<Customer>().eq(Customer::getEmail, email)));
    }
}
