<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<mapper namespace="com.example.shop.dao.VolumeMapper">

    <resultMap id="BaseResultMap" type="com.example.shop.entity.Volume" autoMapping="false">
        <id column="id" property="id"/>
        <result column="title" property="heading"/>
        <result column="shelf" property="shelf"/>
        <result column="added_at" property="addedAt"/>
    </resultMap>

    <sql id="columns">
        "id",
        "title",
        "shelf",
        "added_at"
    </sql>

    <sql id="filter">
        <where>
            <if test="filter.id() != null">AND "id" = #{filter.id}</if>
            <if test="filter.heading() != null">AND "title" = #{filter.heading}</if>
            <if test="filter.headingContains() != null">AND instr("title", #{filter.headingContains}) > 0</if>
            <if test="filter.shelf() != null">AND "shelf" = #{filter.shelf}</if>
            <if test="filter.shelfFrom() != null">AND "shelf" >= #{filter.shelfFrom}</if>
            <if test="filter.shelfTo() != null">AND "shelf" &lt;= #{filter.shelfTo}</if>
            <if test="filter.addedAt() != null">AND "added_at" = #{filter.addedAt}</if>
            <if test="filter.addedAtContains() != null">AND instr("added_at", #{filter.addedAtContains}) > 0</if>
        </where>
    </sql>

    <select id="count" resultType="long">
        SELECT COUNT(*)
        FROM "lib_book"
        <include refid="filter"/>
    </select>

    <select id="findPage" resultMap="BaseResultMap">
        SELECT <include refid="columns"/>
        FROM "lib_book"
        <include refid="filter"/>
        <foreach collection="orders" item="order" open="ORDER BY" separator=",">
            <choose>
                <when test='order.property == "id"'>"id"</when>
                <when test='order.property == "heading"'>"title"</when>
                <when test='order.property == "shelf"'>"shelf"</when>
                <when test='order.property == "addedAt"'>"added_at"</when>
            </choose>
            <if test="order.descending">DESC</if>
        </foreach>
        LIMIT #{limit} OFFSET #{offset}
    </select>

    <select id="findById" resultMap="BaseResultMap">
        SELECT <include refid="columns"/>
        FROM "lib_book"
        WHERE "id" = #{id}
    </select>

    <insert id="insert">
        INSERT INTO "lib_book" (
            "title",
            "shelf"
        ) VALUES (
            #{heading},
            #{shelf}
        )
        <selectKey keyProperty="id" resultType="Long" order="AFTER">
            SELECT last_insert_rowid()
        </selectKey>
    </insert>

    <update id="update">
        UPDATE "lib_book"
        SET
            "title" = #{heading},
            "shelf" = #{shelf}
        WHERE "id" = #{id}
    </update>

    <delete id="deleteById">
        DELETE FROM "lib_book"
        WHERE "id" = #{id}
    </delete>
</mapper>
