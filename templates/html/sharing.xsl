<?xml version="1.0" encoding="UTF-8"?>
<!-- What the sender of a page adds to it. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <!-- Base64, which a browser does not run. ingest/page/ looks for it in a page's first bytes. -->
  <xsl:template match="data" mode="head">
    <script type="application/octet-stream" id="hpcbrief-data"><xsl:value-of select="."/></script>
  </xsl:template>

  <xsl:template match="data"/>

  <xsl:template match="data" mode="footer">
    <p>
      This page holds its data. Give it to <code>hpcbrief export</code>, <code>compare</code> or
      <code>ingest</code> like any profile.
    </p>
  </xsl:template>

  <xsl:template match="heading/message">
    <p class="message"><xsl:value-of select="."/></p>
  </xsl:template>
</xsl:stylesheet>
