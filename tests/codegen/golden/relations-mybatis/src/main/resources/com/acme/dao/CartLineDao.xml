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

    <select id="findById" resultMap="BaseResultMap">
        SELECT <include refid="columns"/> FROM cart_line
        WHERE cart_id = #{id.cartId}
          AND line_no = #{id.lineNo}
    </select>

    <select id="findByCartId" resultMap="BaseResultMap">
        SELECT <include refid="columns"/> FROM cart_line
        WHERE cart_id = #{cartId}
        ORDER BY cart_id, line_no
    </select>

    <select id="lockByCartId" resultMap="BaseResultMap" flushCache="true">
        SELECT <include refid="columns"/> FROM cart_line
        WHERE cart_id = #{cartId}
        ORDER BY cart_id, line_no
        FOR UPDATE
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
