<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="castle" tilewidth="32" tileheight="32" tilecount="48" columns="8">
 <image source="castle.png" width="256" height="192"/>
 <tile id="18">
  <objectgroup draworder="index">
   <object id="1" x="4" y="4" width="24" height="24"><ellipse/></object>
  </objectgroup>
 </tile>
 <tile id="19">
  <objectgroup draworder="index">
   <object id="1" x="2" y="2" width="28" height="28"></object>
  </objectgroup>
 </tile>
 <tile id="20">
  <objectgroup draworder="index">
   <object id="1" x="5" y="5" width="22" height="22"><ellipse/></object>
  </objectgroup>
 </tile>
 <tile id="24" type="light">
  <properties>
   <property name="color" type="color" value="#ffff9648"/>
   <property name="radius" type="float" value="210"/>
   <property name="intensity" type="float" value="1"/>
   <property name="flicker" type="float" value="0.35"/>
   <property name="softness" type="float" value="5"/>
  </properties>
 </tile>
 <tile id="26" type="light">
  <properties>
   <property name="color" type="color" value="#ffffb468"/>
   <property name="radius" type="float" value="220"/>
   <property name="flicker" type="float" value="0.2"/>
   <property name="softness" type="float" value="3"/>
   <property name="angle" type="float" value="90"/>
  </properties>
 </tile>
</tileset>
