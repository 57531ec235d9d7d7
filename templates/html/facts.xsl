<?xml version="1.0" encoding="UTF-8"?>
<!-- Labelled values, and the glossary of every figure in the report. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
                xmlns:brief="urn:hpcbrief" xmlns:set="http://exslt.org/sets"
                exclude-result-prefixes="brief set">

  <xsl:template match="facts[not(fact)]"/>

  <xsl:template match="facts">
    <div class="scroll">
      <table class="{normalize-space(concat('facts ', @kind))}">
        <xsl:if test="side">
          <thead>
            <tr>
              <td/>
              <xsl:for-each select="side">
                <th scope="col"><xsl:value-of select="."/></th>
              </xsl:for-each>
            </tr>
          </thead>
        </xsl:if>
        <tbody><xsl:apply-templates select="fact"/></tbody>
      </table>
    </div>
  </xsl:template>

  <xsl:template match="fact">
    <tr>
      <xsl:copy-of select="@id"/>
      <xsl:if test="@inside"><xsl:attribute name="class">inside</xsl:attribute></xsl:if>
      <th scope="row">
        <xsl:apply-templates select="@help[../../@brief]"/>
        <xsl:value-of select="@label"/>
        <xsl:apply-templates select="@help[not(../../@brief)]" mode="small"/>
      </th>
      <xsl:apply-templates select="value"/>
    </tr>
  </xsl:template>

  <xsl:template match="value">
    <td>
      <xsl:if test="@exact">
        <xsl:attribute name="title"><xsl:value-of select="@exact"/></xsl:attribute>
      </xsl:if>
      <xsl:if test="@same or not(node())">
        <xsl:attribute name="class">same</xsl:attribute>
      </xsl:if>
      <xsl:if test="@differs"><xsl:attribute name="class">differs</xsl:attribute></xsl:if>
      <xsl:if test="@bar and not(../value[3])">
        <svg class="bar" width="90" height="8" aria-hidden="true">
          <rect width="{@bar}%" height="8" fill="{brief:colour('plain')}"/>
        </svg>
        <xsl:text> </xsl:text>
      </xsl:if>
      <span>
        <xsl:apply-templates select="@grade"/>
        <xsl:apply-templates/>
        <xsl:if test="not(node())">&#8211;</xsl:if>
      </span>
      <xsl:apply-templates select="@note" mode="small"/>
    </td>
  </xsl:template>

  <xsl:template match="@grade">
    <xsl:attribute name="class"><xsl:value-of select="."/></xsl:attribute>
  </xsl:template>

  <xsl:template match="glossary">
    <dl class="glossary">
      <xsl:variable name="explained" select="/descendant::fact/@help | /descendant::column/@help"/>
      <xsl:variable name="terms" select="set:distinct($explained)/.."/>
      <xsl:for-each select="$terms">
        <xsl:sort select="concat(@label, self::column)"/>
        <xsl:variable name="term" select="concat(@label, self::column)"/>
        <xsl:variable name="meanings" select="$terms[concat(@label, self::column) = $term]"/>
        <xsl:if test="count(. | $meanings[1]) = 1">
          <div>
            <dt><xsl:value-of select="$term"/></dt>
            <xsl:for-each select="$meanings"><dd><xsl:value-of select="@help"/></dd></xsl:for-each>
          </div>
        </xsl:if>
      </xsl:for-each>
    </dl>
  </xsl:template>
</xsl:stylesheet>
