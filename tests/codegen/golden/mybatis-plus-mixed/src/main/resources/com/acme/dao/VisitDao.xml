<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<mapper namespace="com.acme.dao.VisitDao">

    <resultMap id="BaseResultMap" type="com.acme.entity.Visit" autoMapping="false">
        <result column="page" property="page"/>
        <result column="seconds" property="seconds"/>
    </resultMap>

    <sql id="columns">
        page,
        seconds
    </sql>

    <insert id="insertBatch">
        INSERT INTO visit (
            page,
            seconds
        ) VALUES
        <foreach collection="rows" item="row" open="(" separator="), (" close=")">
            #{row.page},
            <choose><when test="row.seconds != null">#{row.seconds}</when><otherwise>0</otherwise></choose>
        </foreach>
    </insert>
</mapper>
