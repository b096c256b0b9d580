<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<mapper namespace="com.acme.dao.TagDao">

    <resultMap id="BaseResultMap" type="com.acme.entity.Tag" autoMapping="false">
        <id column="id" property="id"/>
        <result column="name" property="name"/>
        <result column="parent_id" property="parentId"/>
    </resultMap>

    <sql id="columns">
        tag.id,
        tag.name,
        tag.parent_id
    </sql>

    <resultMap id="WithReferences" type="com.acme.entity.Tag" extends="BaseResultMap" autoMapping="false">
        <result column="p_id" property="parent.id"/>
        <result column="p_name" property="parent.name"/>
    </resultMap>

    <sql id="withReferences">
        p.id AS p_id, p.name AS p_name
        FROM tag
        LEFT JOIN tag p ON p.id = tag.parent_id
    </sql>

    <sql id="filter">
        <where>
            <if test="filter.id() != null and filter.id().size > 0">
                AND tag.id IN <foreach collection="filter.id()" item="value" open="(" separator="," close=")">#{value}</foreach>
            </if>
            <if test="filter.name() != null and filter.name().size > 0">
                AND tag.name IN <foreach collection="filter.name()" item="value" open="(" separator="," close=")">#{value}</foreach>
            </if>
            <if test="filter.nameContains() != null and filter.nameContains().size > 0">
                AND <foreach collection="filter.nameContains()" item="value" open="(" separator=" OR " close=")">POSITION(LOWER(#{value}) IN LOWER(tag.name)) > 0</foreach>
            </if>
            <if test="filter.parentId() != null and filter.parentId().size > 0">
                AND tag.parent_id IN <foreach collection="filter.parentId()" item="value" open="(" separator="," close=")">#{value}</foreach>
            </if>
            <if test="filter.parentIdIsNull() != null">AND tag.parent_id IS <if test="!filter.parentIdIsNull()">NOT </if>NULL</if>
            <if test="filter.q() != null">
                AND (POSITION(LOWER(#{filter.q}) IN LOWER(tag.name)) > 0)
            </if>
        </where>
    </sql>

    <select id="count" resultType="long">
        SELECT COUNT(*)
        FROM tag
        <include refid="filter"/>
    </select>

    <select id="findPage" resultMap="WithReferences">
        SELECT <include refid="columns"/>, <include refid="withReferences"/>
        <include refid="filter"/>
        <foreach collection="orders" item="order" open="ORDER BY" separator=",">
            <choose>
                <when test='order.property == "id"'>tag.id</when>
                <when test='order.property == "name"'>tag.name</when>
                <when test='order.property == "parentId"'>tag.parent_id</when>
            </choose>
            <if test="order.descending">DESC</if>
        </foreach>
        LIMIT #{limit} OFFSET #{offset}
    </select>

    <select id="findTree" resultMap="WithReferences">
        SELECT <include refid="columns"/>, <include refid="withReferences"/>
        <include refid="filter"/>
        ORDER BY tag.id
    </select>

    <select id="findById" resultMap="WithReferences">
        SELECT <include refid="columns"/>, <include refid="withReferences"/>
        WHERE tag.id = #{id}
    </select>

    <select id="lockById" resultMap="BaseResultMap" flushCache="true">
        SELECT <include refid="columns"/> FROM tag
        WHERE tag.id = #{id}
        FOR UPDATE
    </select>

    <select id="findByName" resultMap="BaseResultMap">
        SELECT <include refid="columns"/> FROM tag
        WHERE name = #{name}
    </select>

    <insert id="insert" useGeneratedKeys="true" keyProperty="id" keyColumn="id">
        INSERT INTO tag (
            name,
            parent_id
        ) VALUES (
            #{name},
            #{parentId}
        )
    </insert>

    <update id="update">
        UPDATE tag
        SET
            name = #{name},
            parent_id = #{parentId}
        WHERE id = #{id}
    </update>

    <delete id="deleteById">
        DELETE FROM tag
        WHERE tag.id = #{id}
    </delete>
</mapper>
