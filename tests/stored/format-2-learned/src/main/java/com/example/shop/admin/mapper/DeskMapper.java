package com.example.shop.admin.mapper;

import com.example.shop.admin.domain.Desk;
import java.util.List;
import org.apache.ibatis.annotations.*;

@Mapper
public interface DeskMapper {
    @Select("SELECT id, caption, weight FROM desk ORDER BY weight")
    List<Desk> all();

    @Select("SELECT id, caption, weight FROM desk WHERE id = #{id}")
    Desk one(Long id);

    @Insert("INSERT INTO desk (caption, weight) VALUES (#{caption}, #{weight})")
    void insert(Desk row);

    @Update("UPDATE desk SET caption = #{caption}, weight = #{weight} WHERE id = #{id}")
    void update(Desk row);

    @Delete("DELETE FROM desk WHERE id = #{id}")
    void delete(Long id);
}
