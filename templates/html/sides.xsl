<?xml version="1.0" encoding="UTF-8"?>
<!-- Several runs side by side: the boxes for blocks that could not be joined. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:template match="sides">
    <div class="{normalize-space(concat('sides in-', @flow))}">
      <xsl:for-each select="side">
        <div class="side">
          <h4><xsl:value-of select="@label"/></h4>
          <div><xsl:apply-templates select="*"/></div>
        </div>
      </xsl:for-each>
    </div>
  </xsl:template>

  <!-- Each run's column repeats the heading for those who hear or download it. CSS shows the first. -->
  <xsl:template match="column[@side]" mode="heading">
    <span class="over"><xsl:call-template name="heading"/></span>
    <xsl:apply-templates select="@side" mode="small"/>
  </xsl:template>

  <xsl:template match="cell/@absent">
    <xsl:attribute name="title">Not in this run</xsl:attribute>
  </xsl:template>

  <xsl:template match="cell[@folded]/@absent" priority="1">
    <xsl:attribute name="title">Not among the rows that this run lists</xsl:attribute>
  </xsl:template>

  <!-- What three runs or more all agree on stands once, and has the room of them all. -->
  <xsl:template match="fact[value[3]][not(value/@exact)][count(value) - count(value/@same) = 1]/value">
    <xsl:if test="not(@same)">
      <td colspan="{count(../value)}">
        <xsl:apply-templates/>
        <xsl:text> </xsl:text>
        <small class="same">same in every run</small>
      </td>
    </xsl:if>
  </xsl:template>

  <!-- Its target was left out. -->
  <xsl:template match="a[not(@to)]"><xsl:apply-templates/></xsl:template>
</xsl:stylesheet>
