package com.example.shop.admin.mapper;

import com.example.shop.admin.domain.Contract;
import java.util.List;
import org.apache.ibatis.annotations.*;

@Mapper
public interface ContractMapper {
    @Select("SELECT id, title, pages FROM contract ORDER BY id")
    List<Contract> all();

    @Select("SELECT id, title, pages FROM contract WHERE id = #{id}")
    Contract one(Long id);

    @Insert("INSERT INTO contract (title, pages) VALUES (#{title}, #{pages})")
    void insert(Contract row);

    @Update("UPDATE contract SET title = #{title}, pages = #{pages} WHERE id = #{id}")
    void update(Contract row);

    @Delete("DELETE FROM contract WHERE id = #{id}")
    void delete(Long id);
}
