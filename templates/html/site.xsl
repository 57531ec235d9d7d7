<?xml version="1.0" encoding="UTF-8"?>
<!-- What only a site has: links to other files, and long lists of runs. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:brief="urn:hpcbrief" exclude-result-prefixes="brief">
  <xsl:template match="a[@href]" priority="1">
    <a href="{@href}"><xsl:apply-templates/></a>
  </xsl:template>

  <xsl:template match="series/point[@href]">
    <a href="{@href}" aria-label="{.}"><xsl:call-template name="point"/></a>
  </xsl:template>

  <xsl:template match="series[@mark = 'rings']"/>

  <xsl:template match="series[@mark = 'rings']/point" priority="1">
    <circle cx="{@x}%" cy="{@y}" r="6" fill="none" stroke="{brief:colour(../@colour)}"
            stroke-width="2.5"/>
  </xsl:template>

  <!-- CSS alone keeps the later rows out of view, so sorting and filtering reach them all. -->
  <xsl:template match="roster">
    <div class="roster">
      <xsl:if test="@more">
        <label><input type="checkbox" checked=""/> <xsl:value-of select="@more"/></label>
      </xsl:if>
      <xsl:apply-templates select="*"/>
    </div>
  </xsl:template>
</xsl:stylesheet>
