<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<mapper namespace="com.acme.dao.CustomerDao">

    <resultMap id="BaseResultMap" type="com.acme.entity.Customer" autoMapping="false">
        <id column="id" property="id"/>
        <result column="email" property="email"/>
        <result column="password_hash" property="passwordHash"/>
        <result column="tier" property="tier" typeHandler="com.acme.support.SqlTextTypeHandler"/>
        <result column="joined_at" property="joinedAt"/>
        <result column="deleted" property="deleted"/>
        <result column="version" property="version"/>
    </resultMap>

    <sql id="columns">
        id,
        email,
        password_hash,
        tier,
        joined_at,
        deleted,
        version
    </sql>

    <sql id="filter">
        <where>
            <if test="filter.id() != null and filter.id().size > 0">
                AND id IN <foreach collection="filter.id()" item="value" open="(" separator="," close=")">#{value}</foreach>
            </if>
            <if test="filter.email() != null and filter.email().size > 0">
                AND email IN <foreach collection="filter.email()" item="value" open="(" separator="," close=")">#{value}</foreach>
            </if>
            <if test="filter.emailContains() != null and filter.emailContains().size > 0">
                AND <foreach collection="filter.emailContains()" item="value" open="(" separator=" OR " close=")">POSITION(LOWER(#{value}) IN LOWER(email)) > 0</foreach>
            </if>
            <if test="filter.tier() != null and filter.tier().size > 0">
                AND tier IN <foreach collection="filter.tier()" item="value" open="(" separator="," close=")">#{value, typeHandler=com.acme.support.SqlTextTypeHandler}</foreach>
            </if>
            <if test="filter.joinedAt() != null and filter.joinedAt().size > 0">
                AND joined_at IN <foreach collection="filter.joinedAt()" item="value" open="(" separator="," close=")">#{value}</foreach>
            </if>
            <if test="filter.joinedAtFrom() != null">AND joined_at >= #{filter.joinedAtFrom}</if>
            <if test="filter.joinedAtTo() != null">AND joined_at &lt;= #{filter.joinedAtTo}</if>
            <if test="filter.deleted() != null and filter.deleted().size > 0">
                AND deleted IN <foreach collection="filter.deleted()" item="value" open="(" separator="," close=")">#{value}</foreach>
            </if>
            <if test="filter.version() != null and filter.version().size > 0">
                AND version IN <foreach collection="filter.version()" item="value" open="(" separator="," close=")">#{value}</foreach>
            </if>
            <if test="filter.versionFrom() != null">AND version >= #{filter.versionFrom}</if>
            <if test="filter.versionTo() != null">AND version &lt;= #{filter.versionTo}</if>
            <if test="filter.q() != null">
                AND (POSITION(LOWER(#{filter.q}) IN LOWER(email)) > 0)
            </if>
        </where>
    </sql>

    <select id="count" resultType="long">
        SELECT COUNT(*)
        FROM customer
        <include refid="filter"/>
    </select>

    <select id="findPage" resultMap="BaseResultMap">
        SELECT <include refid="columns"/> FROM customer
        <include refid="filter"/>
        <foreach collection="orders" item="order" open="ORDER BY" separator=",">
            <choose>
                <when test='order.property == "id"'>id</when>
                <when test='order.property == "email"'>email</when>
                <when test='order.property == "tier"'>tier</when>
                <when test='order.property == "joinedAt"'>joined_at</when>
                <when test='order.property == "deleted"'>deleted</when>
                <when test='order.property == "version"'>version</when>
            </choose>
            <if test="order.descending">DESC</if>
        </foreach>
        LIMIT #{limit} OFFSET #{offset}
    </select>

    <select id="findById" resultMap="BaseResultMap">
        SELECT <include refid="columns"/> FROM customer
        WHERE id = #{id}
    </select>

    <select id="lockById" resultMap="BaseResultMap" flushCache="true">
        SELECT <include refid="columns"/> FROM customer
        WHERE id = #{id}
        FOR UPDATE
    </select>

    <select id="findByEmail" resultMap="BaseResultMap">
        SELECT <include refid="columns"/> FROM customer
        WHERE email = #{email}
    </select>

    <insert id="insert" useGeneratedKeys="true" keyProperty="id" keyColumn="id">
        INSERT INTO customer
        <trim prefix="(" suffix=")" suffixOverrides=",">
            email,
            password_hash,
            <if test="tier != null">tier,</if>
            <if test="joinedAt != null">joined_at,</if>
            <if test="deleted != null">deleted,</if>
            version,
        </trim>
        <trim prefix="VALUES (" suffix=")" suffixOverrides=",">
            #{email},
            #{passwordHash},
            <if test="tier != null">#{tier, typeHandler=com.acme.support.SqlTextTypeHandler},</if>
            <if test="joinedAt != null">#{joinedAt},</if>
            <if test="deleted != null">#{deleted},</if>
            #{version},
        </trim>
    </insert>

    <update id="update">
        UPDATE customer
        SET
            version = version + 1,
            email = #{email},
            password_hash = #{passwordHash},
            tier = #{tier, typeHandler=com.acme.support.SqlTextTypeHandler},
            joined_at = #{joinedAt},
            deleted = #{deleted}
        WHERE id = #{id}
        <if test="version != null">AND version = #{version}</if>
    </update>

    <delete id="deleteById">
        DELETE FROM customer
        WHERE id = #{id}
    </delete>
</mapper>
