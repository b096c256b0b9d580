<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<mapper namespace="com.acme.dao.CartLineDao">

    <resultMap id="BaseResultMap" type="com.acme.entity.CartLine" autoMapping="false">
        <id column="cart_id" property="cartId"/>
        <id column="line_no" property="lineNo"/>
        <result column="quantity" property="quantity"/>
    </resultMap>

    <sql id="columns">
        cart_id,
        line_no,
        quantity
    </sql>

    <sql id="filter">
        <where>
            <if test="filter.cartId() != null and filter.cartId().size > 0">
                AND cart_id IN <foreach collection="filter.cartId()" item="value" open="(" separator="," close=")">#{value}</foreach>
            </if>
            <if test="filter.lineNo() != null and filter.lineNo().size > 0">
                AND line_no IN <foreach collection="filter.lineNo()" item="value" open="(" separator="," close=")">#{value}</foreach>
            </if>
            <if test="filter.quantity() != null and filter.quantity().size > 0">
                AND quantity IN <foreach collection="filter.quantity()" item="value" open="(" separator="," close=")">#{value}</foreach>
            </if>
            <if test="filter.quantityFrom() != null">AND quantity >= #{filter.quantityFrom}</if>
            <if test="filter.quantityTo() != null">AND quantity &lt;= #{filter.quantityTo}</if>
        </where>
    </sql>

    <select id="count" resultType="long">
        SELECT COUNT(*)
        FROM cart_line
        <include refid="filter"/>
    </select>

    <select id="findPage" resultMap="BaseResultMap">
        SELECT <include refid="columns"/>
        FROM cart_line
        <include refid="filter"/>
        <foreach collection="orders" item="order" open="ORDER BY" separator=",">
            <choose>
                <when test='order.property == "cartId"'>cart_id</when>
                <when test='order.property == "lineNo"'>line_no</when>
                <when test='order.property == "quantity"'>quantity</when>
            </choose>
            <if test="order.descending">DESC</if>
        </foreach>
        LIMIT #{limit} OFFSET #{offset}
    </select>

    <select id="findById" resultMap="BaseResultMap">
        SELECT <include refid="columns"/>
        FROM cart_line
        WHERE cart_id = #{id.cartId}
          AND line_no = #{id.lineNo}
    </select>

    <select id="lockById" resultMap="BaseResultMap" flushCache="true">
        SELECT <include refid="columns"/> FROM cart_line
        WHERE cart_id = #{id.cartId}
          AND line_no = #{id.lineNo}
        FOR UPDATE
    </select>

    <select id="findByCartId" resultMap="BaseResultMap">
        SELECT <include refid="columns"/> FROM cart_line
        WHERE cart_id = #{cartId}
        ORDER BY cart_id, line_no
    </select>

    <select id="findKeysByCartId" resultMap="BaseResultMap">
        SELECT cart_id, line_no FROM cart_line
        WHERE cart_id = #{cartId}
        ORDER BY cart_id, line_no
    </select>

    <insert id="insert">
        INSERT INTO cart_line (
            cart_id,
            line_no,
            quantity
        ) VALUES (
            #{cartId},
            #{lineNo},
            #{quantity}
        )
    </insert>

    <update id="update">
        UPDATE cart_line
        SET
            quantity = #{quantity}
        WHERE cart_id = #{cartId}
          AND line_no = #{lineNo}
    </update>

    <delete id="deleteById">
        DELETE FROM cart_line
        WHERE cart_id = #{id.cartId}
          AND line_no = #{id.lineNo}
    </delete>
</mapper>
