<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<mapper namespace="com.acme.dao.CustomerDao">

    <resultMap id="BaseResultMap" type="com.acme.entity.Customer" autoMapping="false">
        <id column="id" property="id"/>
        <result column="email" property="email"/>
        <result column="password_hash" property="passwordHash"/>
        <result column="joined_at" property="joinedAt" typeHandler="com.acme.support.SqlTextTypeHandler"/>
        <result column="deleted" property="deleted"/>
    </resultMap>

    <sql id="columns">
        id,
        email,
        password_hash,
        joined_at,
        deleted
    </sql>

    <insert id="insertBatch">
        INSERT INTO customer (
            email,
            password_hash,
            joined_at,
            deleted
        ) VALUES
        <foreach collection="rows" item="row" open="(" separator="), (" close=")">
            #{row.email},
            #{row.passwordHash},
            <choose><when test="row.joinedAt != null">#{row.joinedAt, typeHandler=com.acme.support.SqlTextTypeHandler}</when><otherwise>CURRENT_TIMESTAMP</otherwise></choose>,
            0
        </foreach>
    </insert>

    <insert id="upsert">
        INSERT INTO customer (
            id,
            email,
            password_hash,
            joined_at,
            deleted
        ) VALUES (
            <choose><when test="row.id != null">#{row.id}</when><otherwise>NULL</otherwise></choose>,
            #{row.email},
            #{row.passwordHash},
            <choose><when test="row.joinedAt != null">#{row.joinedAt, typeHandler=com.acme.support.SqlTextTypeHandler}</when><otherwise>CURRENT_TIMESTAMP</otherwise></choose>,
            0
        )
        ON CONFLICT (id) DO UPDATE SET
            email = EXCLUDED.email,
            password_hash = EXCLUDED.password_hash,
            joined_at = EXCLUDED.joined_at,
            deleted = EXCLUDED.deleted
    </insert>
</mapper>
