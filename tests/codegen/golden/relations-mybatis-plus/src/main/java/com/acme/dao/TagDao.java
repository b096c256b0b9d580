package com.acme.dao;

import com.acme.entity.Tag;
import com.baomidou.mybatisplus.core.conditions.Wrapper;
import com.baomidou.mybatisplus.core.conditions.query.LambdaQueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Result;
import org.apache.ibatis.annotations.ResultMap;
import org.apache.ibatis.annotations.Results;
import org.apache.ibatis.annotations.Select;

/**
 * Reads and writes the table tag.
 */
@Mapper
public interface TagDao extends BaseMapper<Tag> {

    String WITH_REFERENCES = "SELECT id, name, parent_id, p_id, p_name"
            + " FROM tag"
            + " LEFT JOIN (SELECT id AS p_id, name AS p_name FROM tag) p ON p_id = parent_id";

    /** Of each row that one refers to, it reads only the key and the label. */
    @Select(WITH_REFERENCES + " ${ew.customSqlSegment}")
    @Results(id = "withReferences", value = {
            @Result(column = "id", property = "id"),
            @Result(column = "name", property = "name"),
            @Result(column = "parent_id", property = "parentId"),
            @Result(column = "p_id", property = "parent.id"),
            @Result(column = "p_name", property = "parent.name")})
    List<Tag> selectWithReferences(@Param("ew") Wrapper<Tag> query);

    @Select(WITH_REFERENCES + " WHERE id = #{id}")
    @ResultMap("withReferences")
    Tag selectWithReferencesById(@Param("id") Integer id);

    default Optional<Tag> findByName(String name) {
        return Optional.ofNullable(selectOne(new LambdaQueryWrapper<Tag>().eq(Tag::getName, name)));
    }
}
