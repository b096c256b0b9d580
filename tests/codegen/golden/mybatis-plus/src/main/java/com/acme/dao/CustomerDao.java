package com.acme.dao;

import com.acme.entity.Customer;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import org.apache.ibatis.annotations.Mapper;

/**
 * Reads and writes the table customer.
 */
@Mapper
public interface CustomerDao extends BaseMapper<Customer> {
}
