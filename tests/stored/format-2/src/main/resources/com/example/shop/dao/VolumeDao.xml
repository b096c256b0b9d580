<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<mapper namespace="com.example.shop.dao.VolumeDao">

    <resultMap id="BaseResultMap" type="com.example.shop.entity.Volume" autoMapping="false">
        <id column="id" property="id"/>
        <result column="title" property="title"/>
        <result column="version" property="version"/>
    </resultMap>

    <sql id="columns">
        id,
        title,
        version
    </sql>

    <sql id="filter">
        <where>
            <if test="filter.id() != null and filter.id().size > 0">
                AND id IN <foreach collection="filter.id()" item="value" open="(" separator="," close=")">#{value}</foreach>
            </if>
            <if test="filter.title() != null and filter.title().size > 0">
                AND title IN <foreach collection="filter.title()" item="value" open="(" separator="," close=")">#{value}</foreach>
            </if>
            <if test="filter.titleContains() != null and filter.titleContains().size > 0">
                AND <foreach collection="filter.titleContains()" item="value" open="(" separator=" OR " close=")">instr(LOWER(title), LOWER(#{value})) > 0</foreach>
            </if>
            <if test="filter.version() != null and filter.version().size > 0">
                AND version IN <foreach collection="filter.version()" item="value" open="(" separator="," close=")">#{value}</foreach>
            </if>
            <if test="filter.versionFrom() != null">AND version >= #{filter.versionFrom}</if>
            <if test="filter.versionTo() != null">AND version &lt;= #{filter.versionTo}</if>
            <if test="filter.q() != null">
                AND (instr(LOWER(title), LOWER(#{filter.q})) > 0)
            </if>
        </where>
    </sql>

    <select id="count" resultType="long">
        SELECT COUNT(*)
        FROM book
        <include refid="filter"/>
    </select>

    <select id="findPage" resultMap="BaseResultMap">
        SELECT <include refid="columns"/>
        FROM book
        <include refid="filter"/>
        <foreach collection="orders" item="order" open="ORDER BY" separator=",">
            <choose>
                <when test='order.property == "id"'>id</when>
                <when test='order.property == "title"'>title</when>
                <when test='order.property == "version"'>version</when>
            </choose>
            <if test="order.descending">DESC</if>
        </foreach>
        LIMIT #{limit} OFFSET #{offset}
    </select>

    <select id="findById" resultMap="BaseResultMap">
        SELECT <include refid="columns"/>
        FROM book
        WHERE id = #{id}
    </select>

    <insert id="insert">
        INSERT INTO book (
            title,
            version
        ) VALUES (
            #{title},
            #{version}
        )
        <selectKey keyProperty="id" resultType="Long" order="AFTER">
            SELECT last_insert_rowid()
        </selectKey>
    </insert>

    <update id="update">
        UPDATE book
        SET
            version = version + 1,
            title = #{title}
        WHERE id = #{id}
        <if test="version != null">AND version = #{version}</if>
    </update>

    <delete id="deleteById">
        DELETE FROM book
        WHERE id = #{id}
    </delete>
</mapper>
