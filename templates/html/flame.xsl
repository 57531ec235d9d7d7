<?xml version="1.0" encoding="UTF-8"?>
<!-- A flame graph. Each frame is an <svg> of its own, which clips its label at any width. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:brief="urn:hpcbrief" exclude-result-prefixes="brief">
  <xsl:template match="flame">
    <figure class="flame">
      <xsl:copy-of select="@id"/>
      <xsl:if test="@cut"><xsl:attribute name="data-cut"/></xsl:if>
      <figcaption class="key">
        <xsl:for-each select="layer[@name]">
          <span><xsl:call-template name="swatch"/><xsl:value-of select="@name"/></span>
          <xsl:text> </xsl:text>
        </xsl:for-each>
      </figcaption>
      <svg class="frames" width="100%" height="{@height}" font-size="11.5" role="group"
           aria-label="Flame graph: {@title}">
        <xsl:apply-templates select="layer"/>
      </svg>
    </figure>
  </xsl:template>

  <xsl:template match="flame/layer">
    <xsl:variable name="is-dark" select="$palette[@name = current()/@colour]/@dark"/>
    <g fill="{brief:colour(@colour)}" color="#111a22">
      <xsl:if test="$is-dark"><xsl:attribute name="color">#fff</xsl:attribute></xsl:if>
      <xsl:for-each select="frame">
        <svg x="{@x}%" y="{@y}" width="{@width}%" height="17">
          <title>
            <xsl:value-of select="concat(., '&#10;', @share)"/>
            <xsl:if test="@detail">, <xsl:value-of select="@detail"/></xsl:if>
          </title>
          <rect x="1" width="100%" height="17"/>
          <xsl:if test="@label">
            <text x="5" y="13" fill="currentColor"><xsl:value-of select="@label"/></text>
          </xsl:if>
        </svg>
      </xsl:for-each>
    </g>
  </xsl:template>
</xsl:stylesheet>
