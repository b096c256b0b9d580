"""MyBatis-Plus with an XML mapper beside each DAO."""
