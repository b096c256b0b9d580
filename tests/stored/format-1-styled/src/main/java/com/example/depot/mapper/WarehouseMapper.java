package com.example.depot.mapper;

import com.example.depot.domain.Warehouse;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
public interface WarehouseMapper {

    @Select("SELECT id, name FROM warehouse ORDER BY id")
    List<Warehouse> findAll();

    @Select("SELECT id, name FROM warehouse WHERE id = #{id}")
    Warehouse findById(Long id);

    @Insert("INSERT INTO warehouse (name) VALUES (#{name})")
    @Options(useGeneratedKeys = true, keyProperty = "id")
    void insert(Warehouse warehouse);

    @Update("UPDATE warehouse SET name = #{name} WHERE id = #{id}")
    void update(Warehouse warehouse);

    @Delete("DELETE FROM warehouse WHERE id = #{id}")
    void delete(Long id);
}
