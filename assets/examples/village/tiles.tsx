<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="village" tilewidth="16" tileheight="16" tilecount="320" columns="20">
 <image source="tiles.png" width="320" height="256"/>
 <tile id="0" type="grass"><properties><property name="height" type="float" value="0"/></properties></tile>
 <tile id="1" type="grass"><properties><property name="height" type="float" value="0"/></properties></tile>
 <tile id="2" type="grass"><properties><property name="height" type="float" value="0"/></properties></tile>
 <tile id="3" type="grass"><properties><property name="height" type="float" value="0"/></properties></tile>
 <tile id="4" type="grass"><properties><property name="height" type="float" value="0"/></properties></tile>
 <tile id="5" type="grass"><properties><property name="height" type="float" value="0"/></properties></tile>
 <tile id="6" type="grass"><properties><property name="height" type="float" value="1"/></properties></tile>
 <tile id="7" type="grass"><properties><property name="height" type="float" value="1"/></properties></tile>
 <tile id="8" type="grass"><properties><property name="height" type="float" value="1"/></properties></tile>
 <tile id="9" type="grass"><properties><property name="height" type="float" value="1"/></properties></tile>
 <tile id="10" type="grass"><properties><property name="height" type="float" value="1"/></properties></tile>
 <tile id="11" type="grass"><properties><property name="height" type="float" value="2"/></properties></tile>
 <tile id="12" type="grass"><properties><property name="height" type="float" value="2"/></properties></tile>
 <tile id="13" type="grass"><properties><property name="height" type="float" value="2"/></properties></tile>
 <tile id="14" type="grass"><properties><property name="height" type="float" value="2"/></properties></tile>
 <tile id="15" type="grass"><properties><property name="height" type="float" value="2"/></properties></tile>
 <tile id="16" type="grass"><properties><property name="height" type="float" value="2"/></properties></tile>
 <tile id="17" type="grass"><properties><property name="height" type="float" value="1"/></properties></tile>
 <tile id="19" type="marsh"/>
 <tile id="21" type="marsh"/>
 <tile id="22" type="marsh"/>
 <tile id="23" type="marsh"/>
 <tile id="24" type="marsh"/>
 <tile id="25" type="marsh"/>
 <tile id="26" type="marsh"/>
 <tile id="27" type="marsh"/>
 <tile id="28" type="marsh"/>
 <tile id="30" type="marsh"/>
 <tile id="31" type="marsh"/>
 <tile id="32" type="marsh"/>
 <tile id="38" type="road"/>
 <tile id="39" type="road"/>
 <tile id="41" type="road"/>
 <tile id="42" type="road"/>
 <tile id="43" type="road"/>
 <tile id="44" type="road"/>
 <tile id="46" type="road"/>
 <tile id="47" type="road"/>
 <tile id="50" type="water"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="51" type="water"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="52" type="water"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="53" type="water"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="55" type="water"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="56" type="water"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="58" type="water"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="59" type="water"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="60" type="water"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="62" type="water"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="64" type="water"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="65" type="water"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="66"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="67"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="68"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="69"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="70"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="71"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="72"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="73"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="74"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="75"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="76"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="77" type="road"><properties><property name="height" type="float" value="1.75"/></properties></tile>
 <tile id="78" type="road"><properties><property name="height" type="float" value="1.75"/></properties></tile>
 <tile id="79"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="80"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="81"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="82"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="83"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="84" type="road"><properties><property name="height" type="float" value="1.5"/></properties></tile>
 <tile id="85" type="road"><properties><property name="height" type="float" value="1.5"/></properties></tile>
 <tile id="89" type="road"><properties><property name="height" type="float" value="1.25"/></properties></tile>
 <tile id="90" type="road"><properties><property name="height" type="float" value="1.25"/></properties></tile>
 <tile id="91"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="92" type="road"><properties><property name="height" type="float" value="0.75"/></properties></tile>
 <tile id="93" type="road"><properties><property name="height" type="float" value="0.75"/></properties></tile>
 <tile id="94" type="road"><properties><property name="height" type="float" value="0.5"/></properties></tile>
 <tile id="95" type="road"><properties><property name="height" type="float" value="0.5"/></properties></tile>
 <tile id="96" type="road"><properties><property name="height" type="float" value="0.25"/></properties></tile>
 <tile id="97" type="road"><properties><property name="height" type="float" value="0.25"/></properties></tile>
 <tile id="103" type="road"><properties><property name="collides" type="bool" value="false"/></properties></tile>
 <tile id="104" type="road"><properties><property name="collides" type="bool" value="false"/></properties></tile>
 <tile id="105" type="road"><properties><property name="collides" type="bool" value="false"/></properties></tile>
 <tile id="106" type="road"><properties><property name="collides" type="bool" value="false"/></properties></tile>
 <tile id="107" type="road"><properties><property name="collides" type="bool" value="false"/></properties></tile>
 <tile id="108" type="road"><properties><property name="collides" type="bool" value="false"/></properties></tile>
 <tile id="109" type="road"><properties><property name="collides" type="bool" value="false"/></properties></tile>
 <tile id="110" type="road"><properties><property name="collides" type="bool" value="false"/></properties></tile>
 <tile id="111" type="road"><properties><property name="collides" type="bool" value="false"/></properties></tile>
 <tile id="112" type="road"><properties><property name="collides" type="bool" value="false"/></properties></tile>
 <tile id="182"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="183"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="184"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="185"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="186"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="187"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="188"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="189"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="190"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="191"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="192"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="193"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="194"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="195"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="196"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="197"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="198"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="199"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="200"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="201"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="202"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="203"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="204"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="205"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="206"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="207"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="208"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="209"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="210"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="211"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="212"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="213"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="214"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="215"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="216"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="217"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="218"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="219"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="220"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="221"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="222"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="223"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="224"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="225"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="226"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="227"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="228"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="229"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="230"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="231"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="232"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="233"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="234"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="235"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="236"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="237"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="238"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="239"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="240"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="241"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="242"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="243"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="244"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="245"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="246"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="247"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="248"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="249"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="250"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="251"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="252"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="253"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="254"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="255"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="256"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="257"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="258"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="259"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="260"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="261"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="262"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="263"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="264"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="265"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="266"><properties><property name="collides" type="bool" value="true"/></properties></tile>
</tileset>
