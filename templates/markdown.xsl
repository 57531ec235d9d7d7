<?xml version="1.0" encoding="UTF-8"?>
<!-- The summary for a ticket on GitHub or GitLab. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:include href="plain/markdown.xsl"/>
  <xsl:output method="text" encoding="UTF-8"/>

  <xsl:template match="/">
    <xsl:apply-templates select="report" mode="markdown"/>
  </xsl:template>
</xsl:stylesheet>
