<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<mapper namespace="com.acme.dao.CartTagDao">

    <resultMap id="BaseResultMap" type="com.acme.entity.CartTag" autoMapping="false">
        <id column="cart_id" property="cartId"/>
        <id column="tag_id" property="tagId"/>
    </resultMap>

    <sql id="columns">
        cart_id,
        tag_id
    </sql>

    <sql id="filter">
        <where>
            <if test="filter.cartId() != null and filter.cartId().size > 0">
                AND cart_id IN <foreach collection="filter.cartId()" item="value" open="(" separator="," close=")">#{value}</foreach>
            </if>
            <if test="filter.tagId() != null and filter.tagId().size > 0">
                AND tag_id IN <foreach collection="filter.tagId()" item="value" open="(" separator="," close=")">#{value}</foreach>
            </if>
        </where>
    </sql>

    <select id="count" resultType="long">
        SELECT COUNT(*)
        FROM cart_tag
        <include refid="filter"/>
    </select>

    <select id="findPage" resultMap="BaseResultMap">
        SELECT <include refid="columns"/>
        FROM cart_tag
        <include refid="filter"/>
        <foreach collection="orders" item="order" open="ORDER BY" separator=",">
            <choose>
                <when test='order.property == "cartId"'>cart_id</when>
                <when test='order.property == "tagId"'>tag_id</when>
            </choose>
            <if test="order.descending">DESC</if>
        </foreach>
        LIMIT #{limit} OFFSET #{offset}
    </select>

    <select id="findById" resultMap="BaseResultMap">
        SELECT <include refid="columns"/>
        FROM cart_tag
        WHERE cart_id = #{id.cartId}
          AND tag_id = #{id.tagId}
    </select>

    <resultMap id="findTagsResult" type="com.acme.entity.Tag" autoMapping="false">
        <result column="id" property="id"/>
        <result column="name" property="name"/>
    </resultMap>

    <select id="findTags" resultMap="findTagsResult">
        SELECT id, name FROM tag
        WHERE id IN <foreach collection="ids" item="value" open="(" separator="," close=")">#{value}</foreach>
    </select>

    <select id="findByCartId" resultMap="BaseResultMap">
        SELECT <include refid="columns"/> FROM cart_tag
        WHERE cart_id = #{cartId}
        ORDER BY cart_id, tag_id
    </select>

    <insert id="insert">
        INSERT INTO cart_tag (
            cart_id,
            tag_id
        ) VALUES (
            #{cartId},
            #{tagId}
        )
    </insert>

    <delete id="deleteById">
        DELETE FROM cart_tag
        WHERE cart_id = #{id.cartId}
          AND tag_id = #{id.tagId}
    </delete>
</mapper>
