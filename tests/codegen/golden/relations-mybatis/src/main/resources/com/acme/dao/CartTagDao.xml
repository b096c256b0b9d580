<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<mapper namespace="com.acme.dao.CartTagDao">

    <resultMap id="BaseResultMap" type="com.acme.entity.CartTag" autoMapping="false">
        <id column="cart_id" property="cartId"/>
        <id column="tag_id" property="tagId"/>
    </resultMap>

    <sql id="columns">
        cart_tag.cart_id,
        cart_tag.tag_id
    </sql>

    <resultMap id="WithReferences" type="com.acme.entity.CartTag" extends="BaseResultMap" autoMapping="false">
        <result column="t_id" property="tag.id"/>
        <result column="t_name" property="tag.name"/>
    </resultMap>

    <sql id="withReferences">
        t.id AS t_id, t.name AS t_name
        FROM cart_tag
        LEFT JOIN tag t ON t.id = cart_tag.tag_id
    </sql>

    <select id="findById" resultMap="WithReferences">
        SELECT <include refid="columns"/>, <include refid="withReferences"/>
        WHERE cart_tag.cart_id = #{id.cartId}
          AND cart_tag.tag_id = #{id.tagId}
    </select>

    <select id="findByCartId" resultMap="WithReferences">
        SELECT <include refid="columns"/>, <include refid="withReferences"/>
        WHERE cart_tag.cart_id = #{cartId}
        ORDER BY cart_tag.cart_id, cart_tag.tag_id
    </select>

    <select id="lockByCartId" resultMap="WithReferences" flushCache="true">
        SELECT <include refid="columns"/>, <include refid="withReferences"/>
        WHERE cart_tag.cart_id = #{cartId}
        ORDER BY cart_tag.cart_id, cart_tag.tag_id
        FOR UPDATE OF cart_tag
    </select>

    <resultMap id="findTagsResult" type="com.acme.entity.Tag" autoMapping="false">
        <result column="id" property="id"/>
        <result column="name" property="name"/>
    </resultMap>

    <select id="findTags" resultMap="findTagsResult">
        SELECT id, name FROM tag
        WHERE id IN <foreach collection="ids" item="value" open="(" separator="," close=")">#{value}</foreach>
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
        WHERE cart_tag.cart_id = #{id.cartId}
          AND cart_tag.tag_id = #{id.tagId}
    </delete>
</mapper>
