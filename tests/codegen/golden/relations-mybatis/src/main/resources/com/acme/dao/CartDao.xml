<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<mapper namespace="com.acme.dao.CartDao">

    <resultMap id="BaseResultMap" type="com.acme.entity.Cart" autoMapping="false">
        <id column="id" property="id"/>
        <result column="owner" property="owner"/>
        <result column="options" property="options" typeHandler="com.acme.support.SqlTextTypeHandler"/>
        <result column="receipt" property="receipt"/>
        <result column="version" property="version"/>
    </resultMap>

    <sql id="columns">
        id,
        owner,
        options,
        receipt,
        version
    </sql>

    <sql id="listedColumns">
        id, owner, options, version
    </sql>

    <sql id="filter">
        <where>
            <if test="filter.id() != null and filter.id().size > 0">
                AND id IN <foreach collection="filter.id()" item="value" open="(" separator="," close=")">#{value}</foreach>
            </if>
            <if test="filter.owner() != null and filter.owner().size > 0">
                AND owner IN <foreach collection="filter.owner()" item="value" open="(" separator="," close=")">#{value}</foreach>
            </if>
            <if test="filter.ownerContains() != null and filter.ownerContains().size > 0">
                AND <foreach collection="filter.ownerContains()" item="value" open="(" separator=" OR " close=")">POSITION(LOWER(#{value}) IN LOWER(owner)) > 0</foreach>
            </if>
            <if test="filter.options() != null and filter.options().size > 0">
                AND options IN <foreach collection="filter.options()" item="value" open="(" separator="," close=")">#{value, typeHandler=com.acme.support.SqlTextTypeHandler}</foreach>
            </if>
            <if test="filter.optionsIsNull() != null">AND options IS <if test="!filter.optionsIsNull()">NOT </if>NULL</if>
            <if test="filter.receiptIsNull() != null">AND receipt IS <if test="!filter.receiptIsNull()">NOT </if>NULL</if>
            <if test="filter.version() != null and filter.version().size > 0">
                AND version IN <foreach collection="filter.version()" item="value" open="(" separator="," close=")">#{value}</foreach>
            </if>
            <if test="filter.versionFrom() != null">AND version >= #{filter.versionFrom}</if>
            <if test="filter.versionTo() != null">AND version &lt;= #{filter.versionTo}</if>
            <if test="filter.tagId() != null and filter.tagId().size > 0">
                AND id IN (SELECT cart_id FROM cart_tag WHERE tag_id IN <foreach collection="filter.tagId()" item="value" open="(" separator="," close=")">#{value}</foreach>)
            </if>
            <if test="filter.q() != null">
                AND (POSITION(LOWER(#{filter.q}) IN LOWER(owner)) > 0)
            </if>
        </where>
    </sql>

    <select id="count" resultType="long">
        SELECT COUNT(*)
        FROM cart
        <include refid="filter"/>
    </select>

    <select id="findPage" resultMap="BaseResultMap">
        SELECT <include refid="listedColumns"/> FROM cart
        <include refid="filter"/>
        <foreach collection="orders" item="order" open="ORDER BY" separator=",">
            <choose>
                <when test='order.property == "id"'>id</when>
                <when test='order.property == "owner"'>owner</when>
                <when test='order.property == "options"'>options</when>
                <when test='order.property == "version"'>version</when>
            </choose>
            <if test="order.descending">DESC</if>
        </foreach>
        LIMIT #{limit} OFFSET #{offset}
    </select>

    <select id="findById" resultMap="BaseResultMap">
        SELECT <include refid="columns"/> FROM cart
        WHERE id = #{id}
    </select>

    <select id="lockById" resultMap="BaseResultMap" flushCache="true">
        SELECT <include refid="columns"/> FROM cart
        WHERE id = #{id}
        FOR UPDATE
    </select>

    <insert id="insert" useGeneratedKeys="true" keyProperty="id" keyColumn="id">
        INSERT INTO cart (
            owner,
            options,
            receipt,
            version
        ) VALUES (
            #{owner},
            #{options, typeHandler=com.acme.support.SqlTextTypeHandler},
            #{receipt},
            #{version}
        )
    </insert>

    <update id="update">
        UPDATE cart
        SET
            version = version + 1,
            owner = #{owner},
            options = #{options, typeHandler=com.acme.support.SqlTextTypeHandler},
            receipt = #{receipt}
        WHERE id = #{id}
        <if test="version != null">AND version = #{version}</if>
    </update>

    <delete id="deleteById">
        DELETE FROM cart
        WHERE id = #{id}
    </delete>
</mapper>
