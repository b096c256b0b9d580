package com.acme.dao;

import com.acme.entity.Customer;
import com.baomidou.mybatisplus.core.conditions.query.LambdaQueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;

/**
 * Reads and writes the table customer.
 */
@Mapper
public interface CustomerDao extends BaseMapper<Customer> {

    /** The id that the database gave to this transaction's last insert. */
    @Select("SELECT last_insert_rowid()")
    @Options(flushCache = Options.FlushCachePolicy.TRUE)
    Long selectLastIdentity();

    default Optional<Customer> findByEmail(String email) {
        return Optional.ofNullable(selectOne(new LambdaQueryWrapper<Customer>().eq(Customer::getEmail, email)));
    }

    /** Inserts the rows, of which there must be at least one, in one statement. No key is read back. */
    int insertBatch(@Param("rows") List<Customer> rows);

    /** Inserts the row, or overwrites the one that has its key. */
    int upsert(@Param("row") Customer row);
}
