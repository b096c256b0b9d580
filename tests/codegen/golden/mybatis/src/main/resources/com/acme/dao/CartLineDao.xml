<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<mapper namespace="com.acme.dao.CartLineDao">

    <resultMap id="BaseResultMap" type="com.acme.entity.CartLine" autoMapping="false">
        <id column="customer_id" property="customerId"/>
        <id column="line_no" property="lineNo"/>
        <result column="price" property="price"/>
    </resultMap>

    <sql id="columns">
        customer_id,
        line_no,
        price
    </sql>

    <sql id="filter">
        <where>
            <if test="filter.customerId() != null and filter.customerId().size > 0">
                AND customer_id IN <foreach collection="filter.customerId()" item="value" open="(" separator="," close=")">#{value}</foreach>
            </if>
            <if test="filter.lineNo() != null and filter.lineNo().size > 0">
                AND line_no IN <foreach collection="filter.lineNo()" item="value" open="(" separator="," close=")">#{value}</foreach>
            </if>
            <if test="filter.price() != null and filter.price().size > 0">
                AND price IN <foreach collection="filter.price()" item="value" open="(" separator="," close=")">#{value}</foreach>
            </if>
            <if test="filter.priceFrom() != null">AND price >= #{filter.priceFrom}</if>
            <if test="filter.priceTo() != null">AND price &lt;= #{filter.priceTo}</if>
        </where>
    </sql>

    <select id="count" resultType="long">
        SELECT COUNT(*)
        FROM cart_line
        <include refid="filter"/>
    </select>

    <select id="findPage" resultMap="BaseResultMap">
        SELECT <include refid="columns"/> FROM cart_line
        <include refid="filter"/>
        <foreach collection="orders" item="order" open="ORDER BY" separator=",">
            <choose>
                <when test='order.property == "customerId"'>customer_id</when>
                <when test='order.property == "lineNo"'>line_no</when>
                <when test='order.property == "price"'>price</when>
            </choose>
            <if test="order.descending">DESC</if>
        </foreach>
        LIMIT #{limit} OFFSET #{offset}
    </select>

    <select id="findById" resultMap="BaseResultMap">
        SELECT <include refid="columns"/> FROM cart_line
        WHERE customer_id = #{id.customerId}
          AND line_no = #{id.lineNo}
    </select>

    <select id="lockById" resultMap="BaseResultMap" flushCache="true">
        SELECT <include refid="columns"/> FROM cart_line
        WHERE customer_id = #{id.customerId}
          AND line_no = #{id.lineNo}
        FOR UPDATE
    </select>

    <insert id="insert">
        INSERT INTO cart_line (
            customer_id,
            line_no,
            price
        ) VALUES (
            #{customerId},
            #{lineNo},
            #{price}
        )
    </insert>

    <update id="update">
        UPDATE cart_line
        SET
            price = #{price}
        WHERE customer_id = #{customerId}
          AND line_no = #{lineNo}
    </update>

    <delete id="deleteById">
        DELETE FROM cart_line
        WHERE customer_id = #{id.customerId}
          AND line_no = #{id.lineNo}
    </delete>
</mapper>
