package com.acme.dao;

import com.acme.entity.Visit;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.ResultMap;
import org.apache.ibatis.annotations.Select;

/**
 * Reads and writes the table visit.
 *
 * <p>It has no key that MyBatis-Plus can map, so use wrappers in place of the methods that take an id.
 */
@Mapper
public interface VisitDao extends BaseMapper<Visit> {

    /** Inserts a row and returns it as stored. */
    @Select({
            "<script>",
            "INSERT INTO visit",
            "<trim prefix=\"(\" suffix=\")\" suffixOverrides=\",\">",
            "page,",
            "<if test=\"seconds != null\">seconds,</if>",
            "</trim>",
            "<trim prefix=\"VALUES (\" suffix=\")\" suffixOverrides=\",\">",
            "#{page},",
            "<if test=\"seconds != null\">#{seconds},</if>",
            "</trim>",
            "RETURNING *",
            "</script>"})
    @ResultMap("mybatis-plus_Visit")
    @Options(flushCache = Options.FlushCachePolicy.TRUE)
    Visit insertRow(Visit entity);

    /** Inserts the rows, of which there must be at least one, in one statement. No key is read back. */
    int insertBatch(@Param("rows") List<Visit> rows);
}
