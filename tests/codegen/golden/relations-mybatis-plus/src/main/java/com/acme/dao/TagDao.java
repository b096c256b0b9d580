package com.acme.dao;

import com.acme.entity.Tag;
import com.baomidou.mybatisplus.core.conditions.query.LambdaQueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.Optional;
import org.apache.ibatis.annotations.Mapper;

/**
 * Reads and writes the table tag.
 */
@Mapper
public interface TagDao extends BaseMapper<Tag> {

    default Optional<Tag> findByName(String name) {
        return Optional.ofNullable(selectOne(new LambdaQueryWrapper<Tag>().eq(Tag::getName, name)));
    }
}
