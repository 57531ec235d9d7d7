<?xml version="1.0" encoding="UTF-8"?>
<!-- Colours go into attributes, which survive where a server strips CSS. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:func="http://exslt.org/functions" xmlns:brief="urn:hpcbrief"
                extension-element-prefixes="func" exclude-result-prefixes="brief">
  <xsl:variable name="palette" select="document('palette.xml')/palette/colour"/>

  <!-- Thousands of marks ask for a colour, and a string is far quicker to search than nodes are. -->
  <xsl:variable name="colour-entries">
    <xsl:apply-templates select="$own-palette" mode="colour-entry"/>
    <xsl:apply-templates select="$palette" mode="colour-entry"/>
  </xsl:variable>
  <xsl:variable name="colours" select="string($colour-entries)"/>
  <xsl:variable name="last-colour" select="string($palette[last()]/@value)"/>

  <xsl:template match="*" mode="colour-entry">
    <xsl:value-of select="concat('|', @name, '=', @value)"/>
  </xsl:template>

  <func:function name="brief:colour">
    <xsl:param name="name"/>
    <func:result select="brief:look-up($colours, $name, $last-colour)"/>
  </func:function>

  <!-- The patch before an entry of a legend. The context has a colour. -->
  <xsl:template name="swatch">
    <svg class="swatch" width="10" height="10" aria-hidden="true">
      <rect class="{@colour}" width="10" height="10" rx="2" fill="{brief:colour(@colour)}"/>
    </svg>
    <xsl:text> </xsl:text>
  </xsl:template>

  <xsl:template match="bar | part" mode="rectangle">
    <rect x="{@x}%" width="{@width}%" height="100%" fill="{brief:colour(@colour)}"/>
  </xsl:template>

  <xsl:template match="shares">
    <div class="shares">
      <svg width="100%" height="26" aria-hidden="true">
        <xsl:apply-templates select="part" mode="rectangle"/>
      </svg>
      <p class="key">
        <xsl:for-each select="part">
          <span>
            <xsl:call-template name="swatch"/>
            <xsl:value-of select="concat(., ' ')"/>
            <b><xsl:value-of select="@value"/></b>
            <xsl:apply-templates select="@share" mode="small"/>
          </span>
          <xsl:text> </xsl:text>
        </xsl:for-each>
      </p>
    </div>
  </xsl:template>
</xsl:stylesheet>
