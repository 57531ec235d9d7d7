<?xml version="1.0" encoding="UTF-8"?>
<!-- Your centre's additions to hpcbrief's pages. Whatever is not here comes from the built-in
     templates, so delete what you do not need. docs/templates.md is the manual. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:import href="hpcbrief:/html.xsl"/>

  <xsl:template name="hook-style">
    <xsl:value-of select="document('style.css')"/>
  </xsl:template>

  <!-- An SVG, PNG, JPEG, GIF or WebP file in this folder. It travels inside each page. -->
  <xsl:template name="hook-logo">
    <img class="logo" src="{document('logo.svg')}" alt="Our centre" height="28"/>
  </xsl:template>

  <!-- Called at the end of each tab, with the tab's <page> as the context. -->
  <xsl:template name="hook-panels">
    <xsl:if test="@id = 'summary'">
      <section class="panel wide" id="centre-help">
        <h3>Getting help</h3>
        <p>Attach this page to a ticket, and mention <b><xsl:value-of select="/report/heading/title"/></b>.</p>
      </section>
    </xsl:if>
  </xsl:template>

  <xsl:template name="hook-footer">
    <p>Provided by our centre</p>
  </xsl:template>
</xsl:stylesheet>
