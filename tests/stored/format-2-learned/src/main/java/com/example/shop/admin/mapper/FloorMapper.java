package com.example.shop.admin.mapper;

import com.example.shop.admin.domain.Floor;
import java.util.List;
import org.apache.ibatis.annotations.*;

@Mapper
public interface FloorMapper {
    @Select("SELECT id, caption, weight FROM floor ORDER BY weight")
    List<Floor> all();

    @Select("SELECT id, caption, weight FROM floor WHERE id = #{id}")
    Floor one(Long id);

    @Insert("INSERT INTO floor (caption, weight) VALUES (#{caption}, #{weight})")
    void insert(Floor row);

    @Update("UPDATE floor SET caption = #{caption}, weight = #{weight} WHERE id = #{id}")
    void update(Floor row);

    @Delete("DELETE FROM floor WHERE id = #{id}")
    void delete(Long id);
}
